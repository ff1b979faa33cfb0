package io.esqlfed.format.parquet.footer;

import io.esqlfed.dataset.RebaseModes;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * Describes the program that wrote a file, as far as that affects reading.
 *
 * @param isSpark matters because Spark never writes nanoseconds
 * @param missortsDecimals is true for parquet-cpp before Arrow 4, which compared the bytes of
 *     decimals wrongly for statistics (PARQUET-1655)
 * @param countsNullParents is true if the nulls of a field are known to include those of its
 *     structs
 * @param sparkSchema is Spark's schema as JSON if it may have a type that Parquet lacks, else empty
 * @param durations holds the columns that Arrow stored as plain integers of some unit of time
 */
public record Writer(
    boolean isSpark,
    Calendars calendars,
    boolean missortsDecimals,
    boolean countsNullParents,
    String sparkSchema,
    ArrowDurations durations) {
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  static Writer of(FileMetaData metadata, RebaseModes modes) throws IOException {
    Map<String, String> keys = new HashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue entry : metadata.getKey_value_metadata()) {
        keys.put(entry.getKey(), entry.isSetValue() ? entry.getValue() : "");
      }
    }
    String createdBy = metadata.isSetCreated_by() ? metadata.getCreated_by() : "";
    // Other libraries copy Spark's keys, and the schema's name, when they rewrite a file.
    boolean isJava = createdBy.startsWith("parquet-mr");
    boolean isSpark = isJava && keys.containsKey(SPARK_SCHEMA);
    boolean isHive =
        isJava
            && metadata.getSchemaSize() > 0
            && metadata.getSchema().get(0).getName().equals("hive_schema");
    String sparkSchema = keys.getOrDefault(SPARK_SCHEMA, "");
    return new Writer(
        isSpark,
        Calendars.of(keys, isSpark, isHive, modes),
        createdBy.startsWith("parquet-cpp version"),
        isJava,
        WrittenType.isWorthParsing(sparkSchema) ? sparkSchema : "",
        ArrowSchema.durations(keys.getOrDefault(ArrowSchema.KEY, ""), metadata.getSchema()));
  }
}
