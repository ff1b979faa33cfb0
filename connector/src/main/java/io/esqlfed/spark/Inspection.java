package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/** Names the tables that describe a dataset, which can be read in place of its rows. */
public enum Inspection {
  /** Lists each file that the resource matches, including excluded ones. */
  FILES(
      "path string, size bigint, modified timestamp, `partition` map<string,string>,"
          + " excluded_by string, dialect string, error string"),
  /** Lists each column, once for each type that it has in the inspected files. */
  COLUMNS(
      "name string, type string, origin string, source string, file_type string, files bigint,"
          + " example_file string"),
  /** Lists each problem in the data. */
  REJECTS(
      "file string, line bigint, byte_offset bigint, `column` string, reason string, raw string"),
  /** Lists each warning from planning. */
  WARNINGS("code string, message string");

  private final String columns;

  Inspection(String columns) {
    this.columns = columns;
  }

  /** Finds the inspection of that name, ignoring case. */
  public static Optional<Inspection> named(String name) {
    return Stream.of(values()).filter(value -> value.name().equalsIgnoreCase(name)).findFirst();
  }

  static Inspection parse(String option) {
    return named(option.strip())
        .orElseThrow(
            () ->
                new EsqlfedException(
                    "inspect must be files, columns, rejects, warnings or ingested, not '"
                        + option
                        + "'."));
  }

  StructType schema() {
    return StructType.fromDDL(columns);
  }
}
