package io.esqlfed.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.esqlfed.setting.Json;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;

/**
 * Reads and writes the {@code notation} of a declared column. It is the name of a {@link
 * ValueFormat} or, where files differ, an object with one name for each delimiter.
 */
final class Notation {
  private static final List<ValueFormat> NAMED =
      List.copyOf(
          EnumSet.complementOf(EnumSet.of(ValueFormat.AMBIGUOUS_POINT, ValueFormat.ASSUMED_COMMA)));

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
      return TextNode.valueOf(nameOf(everywhere));
    }
    ObjectNode json = Json.object();
    valueFormats.forEach((delimiter, format) -> json.put(delimiter.toString(), nameOf(format)));
    return json;
  }

  /** Returns the least that a declaration must say to read the column as inference did. */
  static Map<Character, ValueFormat> of(Column column) {
    Map<Character, ValueFormat> found = column.valueFormats();
    Set<ValueFormat> distinct = Set.copyOf(found.values());
    if (distinct.size() > 1) {
      return found;
    }
    // In a file with semicolons, a declared column refuses 1.250 unless it has a notation.
    DataType type = Widening.elementOrSelf(column.type());
    boolean needsProof =
        found.containsKey(';') && (type instanceof DoubleType || type instanceof DecimalType);
    return distinct.stream()
        .filter(format -> format != ValueFormat.STANDARD || needsProof)
        .collect(Collectors.toMap(format -> ValueFormat.ANY_DELIMITER, format -> format));
  }

  private static ValueFormat named(String column, JsonNode name) {
    for (ValueFormat format : NAMED) {
      if (nameOf(format).equalsIgnoreCase(name.asText())) {
        return format;
      }
    }
    String known = NAMED.stream().map(Notation::nameOf).collect(Collectors.joining(", "));
    throw Declaration.refused(column, "has the unknown notation %s. Use %s".formatted(name, known));
  }

  private static String nameOf(ValueFormat format) {
    return format.name().toLowerCase(Locale.ROOT);
  }
}
