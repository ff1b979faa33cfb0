package io.esqlfed.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;

/**
 * The {@code notation} of a declared column: the name of a {@link ValueFormat}, or an object that
 * gives one for each delimiter where files differ.
 */
final class Notation {
  private static final List<ValueFormat> NAMED =
      Stream.of(ValueFormat.values())
          .filter(
              valueFormat ->
                  valueFormat != ValueFormat.AMBIGUOUS_POINT
                      && valueFormat != ValueFormat.ASSUMED_COMMA)
          .toList();

  private Notation() {}

  static Map<Character, ValueFormat> parse(String column, JsonNode json) {
    if (json.isNull() || json.isMissingNode()) {
      return Map.of();
    } else if (!json.isObject()) {
      return Map.of(ValueFormat.ANY_DELIMITER, named(column, json));
    }
    Map<Character, ValueFormat> valueFormats = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      if (entry.getKey().length() != 1) {
        throw Declaration.refused(column, "has a notation whose keys are not delimiters");
      }
      valueFormats.put(entry.getKey().charAt(0), named(column, entry.getValue()));
    }
    return valueFormats;
  }

  static JsonNode toJson(Map<Character, ValueFormat> valueFormats) {
    ValueFormat everywhere = valueFormats.get(ValueFormat.ANY_DELIMITER);
    if (everywhere != null) {
      return JsonNodeFactory.instance.textNode(nameOf(everywhere));
    }
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    valueFormats.forEach(
        (delimiter, valueFormat) -> json.put(delimiter.toString(), nameOf(valueFormat)));
    return json;
  }

  /** The least that a declaration must say to read the column as inference found it written. */
  static Map<Character, ValueFormat> of(Column column) {
    Map<Character, ValueFormat> found = column.valueFormats();
    Set<ValueFormat> distinct = Set.copyOf(found.values());
    if (distinct.size() > 1) {
      return found;
    }
    // Between semicolons, a declared column refuses 1.250 until it knows what the point is.
    DataType type = column.type() instanceof ArrayType array ? array.elementType() : column.type();
    boolean needsProof =
        found.containsKey(';') && (type instanceof DoubleType || type instanceof DecimalType);
    return distinct.stream()
        .filter(valueFormat -> valueFormat != ValueFormat.STANDARD || needsProof)
        .collect(
            Collectors.toMap(valueFormat -> ValueFormat.ANY_DELIMITER, valueFormat -> valueFormat));
  }

  private static ValueFormat named(String column, JsonNode name) {
    return NAMED.stream()
        .filter(valueFormat -> nameOf(valueFormat).equalsIgnoreCase(name.asText()))
        .findFirst()
        .orElseThrow(
            () ->
                Declaration.refused(
                    column,
                    "has the unknown notation %s. Use %s"
                        .formatted(
                            name,
                            NAMED.stream()
                                .map(Notation::nameOf)
                                .collect(Collectors.joining(", ")))));
  }

  private static String nameOf(ValueFormat valueFormat) {
    return valueFormat.name().toLowerCase(Locale.ROOT);
  }
}
