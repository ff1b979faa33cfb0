package io.esqlfed.format.parquet.footer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/**
 * What Spark's schema in a footer says of one field. It is read as plain JSON, because an older
 * Spark's own parser refuses the whole of a schema that has one newer type.
 */
final class SparkType {
  /** For a field that Spark's schema lacks, and for a file with no such schema. */
  static final SparkType UNKNOWN = new SparkType(MissingNode.getInstance());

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

  private SparkType(JsonNode json) {
    this.json = json.has("sqlType") ? json.get("sqlType") : json;
  }

  /** False for most schemas, whose types Parquet's annotations all show. */
  static boolean isWorthParsing(String schema) {
    return schema.contains("\"interval ") || schema.contains("\"variant\"");
  }

  static SparkType parse(String schema) throws IOException {
    try {
      return schema.isEmpty() ? UNKNOWN : new SparkType(JSON.readTree(schema));
    } catch (JsonProcessingException e) {
      throw new IOException("the Spark schema in its footer is not JSON", e);
    }
  }

  /** The fields of a struct, by name. */
  Map<String, SparkType> fields() {
    Map<String, SparkType> fields = new HashMap<>();
    for (JsonNode field : json.path("fields")) {
      fields.put(field.path("name").asText(), new SparkType(field.path("type")));
    }
    return fields;
  }

  SparkType element() {
    return new SparkType(json.path("elementType"));
  }

  SparkType key() {
    return new SparkType(json.path("keyType"));
  }

  SparkType value() {
    return new SparkType(json.path("valueType"));
  }

  boolean isVariant() {
    return json.asText().equals("variant");
  }

  /** This type, if it is an interval that Spark stores as the given one. */
  @Nullable DataType intervalStoredAs(DataType stored) {
    if (stored instanceof IntegerType) {
      return YEAR_MONTH.get(json.asText());
    }
    return stored instanceof LongType ? DAY_TIME.get(json.asText()) : null;
  }
}
