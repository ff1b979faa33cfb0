package io.esqlfed.console.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.esqlfed.schema.NameMatching;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Formats a row's values as JSON or text, losing no digit. The session must give java.time. */
public final class Cells {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** JavaScript too writes numbers between these bounds with no exponent. */
  private static final double SMALLEST_PLAIN = 1e-6;

  private static final double LARGEST_PLAIN = 1e21;

  private Cells() {}

  /** Returns a text or null for each column. Arrays, maps and structs become JSON. */
  public static List<@Nullable String> texts(Row row, StructType schema) {
    List<@Nullable String> texts = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      texts.add(row.isNullAt(i) ? null : text(row.get(i), schema.fields()[i].dataType()));
    }
    return texts;
  }

  /** Returns the row as an object. Of two columns with one name, the later gets a suffix. */
  static ObjectNode object(Row row, StructType schema) {
    ObjectNode object = JSON.objectNode();
    List<String> names = NameMatching.EXACT.distinct(List.of(schema.fieldNames()));
    for (int i = 0; i < row.size(); i++) {
      object.set(names.get(i), json(row.get(i), schema.fields()[i].dataType()));
    }
    return object;
  }

  private static String text(Object value, DataType type) {
    if (type instanceof ArrayType || type instanceof MapType || type instanceof StructType) {
      return json(value, type).toString();
    }
    if (value instanceof Double || value instanceof Float) {
      double size = Math.abs(((Number) value).doubleValue());
      String shortest = value.toString();
      return shortest.contains("E") && size >= SMALLEST_PLAIN && size < LARGEST_PLAIN
          ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
          : shortest;
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value.toString();
  }

  private static JsonNode json(@Nullable Object value, DataType type) {
    if (value == null) {
      return JSON.nullNode();
    }
    if (type instanceof StructType struct) {
      return object((Row) value, struct);
    }
    // A row converts Scala's collections, whose classes differ between Spark's builds.
    if (type instanceof ArrayType array) {
      ArrayNode elements = JSON.arrayNode();
      RowFactory.create(value)
          .getList(0)
          .forEach(each -> elements.add(json(each, array.elementType())));
      return elements;
    }
    if (type instanceof MapType map) {
      ObjectNode entries = JSON.objectNode();
      RowFactory.create(value)
          .getJavaMap(0)
          .forEach(
              (key, each) -> entries.set(text(key, map.keyType()), json(each, map.valueType())));
      return entries;
    }
    boolean isLiteral =
        value instanceof Boolean
            || (value instanceof Number number && Double.isFinite(number.doubleValue()));
    String text = text(value, type);
    return isLiteral ? JSON.rawValueNode(new RawValue(text)) : JSON.textNode(text);
  }
}
