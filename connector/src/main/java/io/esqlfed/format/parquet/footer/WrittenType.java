package io.esqlfed.format.parquet.footer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/**
 * Holds what the Spark and Arrow schemas in a footer say of one field. Spark's is read as plain
 * JSON, because an older Spark's parser refuses a whole schema that has one newer type.
 */
final class WrittenType {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, DataType> YEAR_MONTH = new HashMap<>();
  private static final Map<String, DataType> DAY_TIME = new HashMap<>();

  static {
    // Spark numbers the units from 0: year and month, or day, hour, minute and second.
    for (byte last = 0; last < 4; last++) {
      for (byte first = 0; first <= last; first++) {
        DataType dayTime = DataTypes.createDayTimeIntervalType(first, last);
        DAY_TIME.put(dayTime.typeName(), dayTime);
        if (last < 2) {
          DataType yearMonth = DataTypes.createYearMonthIntervalType(first, last);
          YEAR_MONTH.put(yearMonth.typeName(), yearMonth);
        }
      }
    }
  }

  private final JsonNode json;
  private final ArrowDurations durations;

  private WrittenType(JsonNode json, ArrowDurations durations) {
    this.durations = durations;
    this.json = json.has("sqlType") ? json.get("sqlType") : json;
  }

  /** Returns false for most schemas, since Parquet's annotations show all their types. */
  static boolean isWorthParsing(String schema) {
    return schema.contains("\"interval ") || schema.contains("\"variant\"");
  }

  static WrittenType of(Writer writer) throws IOException {
    String schema = writer.sparkSchema();
    try {
      return new WrittenType(
          schema.isEmpty() ? MissingNode.getInstance() : JSON.readTree(schema), writer.durations());
    } catch (JsonProcessingException e) {
      throw new IOException("the Spark schema in its footer is not JSON", e);
    }
  }

  Function<String, WrittenType> fields() {
    Map<String, JsonNode> fields = new HashMap<>();
    for (JsonNode field : json.path("fields")) {
      fields.put(field.path("name").asText(), field.path("type"));
    }
    return name ->
        new WrittenType(fields.getOrDefault(name, MissingNode.getInstance()), durations.part(name));
  }

  WrittenType element() {
    return new WrittenType(json.path("elementType"), durations.part(ArrowDurations.ELEMENT));
  }

  WrittenType key() {
    return new WrittenType(json.path("keyType"), durations.part(ArrowDurations.KEY));
  }

  WrittenType value() {
    return new WrittenType(json.path("valueType"), durations.part(ArrowDurations.VALUE));
  }

  boolean isVariant() {
    return json.asText().equals("variant");
  }

  /** Returns the number of fraction digits of an Arrow duration, or null for any other type. */
  @Nullable Integer durationScale() {
    return durations.scale();
  }

  /** Returns this type if it is an interval that Spark stores as the given type, or else null. */
  @Nullable DataType intervalStoredAs(DataType stored) {
    if (stored instanceof IntegerType) {
      return YEAR_MONTH.get(json.asText());
    }
    return stored instanceof LongType ? DAY_TIME.get(json.asText()) : null;
  }
}
