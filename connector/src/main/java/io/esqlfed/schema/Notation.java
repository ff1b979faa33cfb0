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
 * The {@code notation} of a declared column: the name of a {@link Spelling}, or an object that
 * gives one for each delimiter where files differ.
 */
final class Notation {
  private static final List<Spelling> NAMED =
      Stream.of(Spelling.values())
          .filter(spelling -> spelling != Spelling.UNPROVED && spelling != Spelling.UNPROVED_COMMA)
          .toList();

  private Notation() {}

  static Map<Character, Spelling> parse(String column, JsonNode json) {
    if (json.isNull() || json.isMissingNode()) {
      return Map.of();
    } else if (!json.isObject()) {
      return Map.of(Spelling.ANY_DELIMITER, named(column, json));
    }
    Map<Character, Spelling> spellings = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      if (entry.getKey().length() != 1) {
        throw Declaration.refused(column, "has a notation whose keys are not delimiters");
      }
      spellings.put(entry.getKey().charAt(0), named(column, entry.getValue()));
    }
    return spellings;
  }

  static JsonNode toJson(Map<Character, Spelling> spellings) {
    Spelling everywhere = spellings.get(Spelling.ANY_DELIMITER);
    if (everywhere != null) {
      return JsonNodeFactory.instance.textNode(nameOf(everywhere));
    }
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    spellings.forEach((delimiter, spelling) -> json.put(delimiter.toString(), nameOf(spelling)));
    return json;
  }

  /** The least that a declaration must say to read the column as inference found it written. */
  static Map<Character, Spelling> of(Column column) {
    Map<Character, Spelling> found = column.spellings();
    Set<Spelling> distinct = Set.copyOf(found.values());
    if (distinct.size() > 1) {
      return found;
    }
    // Between semicolons, a declared column refuses 1.250 until it knows what the point is.
    DataType type = column.type() instanceof ArrayType array ? array.elementType() : column.type();
    boolean needsProof =
        found.containsKey(';') && (type instanceof DoubleType || type instanceof DecimalType);
    return distinct.stream()
        .filter(spelling -> spelling != Spelling.STANDARD || needsProof)
        .collect(Collectors.toMap(spelling -> Spelling.ANY_DELIMITER, spelling -> spelling));
  }

  private static Spelling named(String column, JsonNode name) {
    return NAMED.stream()
        .filter(spelling -> nameOf(spelling).equalsIgnoreCase(name.asText()))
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

  private static String nameOf(Spelling spelling) {
    return spelling.name().toLowerCase(Locale.ROOT);
  }
}
