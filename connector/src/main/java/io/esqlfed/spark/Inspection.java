package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.plan.ResolvedDataset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.Table;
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
  WARNINGS("code string, message string"),

  /** Lists each file that a scan reads, with what the index has of it. */
  INDEX(
      "path string, size bigint, state string, chunks bigint, bad_chunks bigint, `rows` bigint, bloom_columns string, problem string");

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
                    "inspect must be files, columns, rejects, warnings, index or ingested, not '"
                        + option
                        + "'."));
  }

  /** Returns this inspection of the dataset that has that name. */
  Table of(String dataset, DatasetAccess access) {
    String name = dataset + "." + name().toLowerCase(Locale.ROOT);
    Supplier<ResolvedDataset> diagnosed =
        () -> access.loader(access.context(), access.index()).forInspection();
    return switch (this) {
      case FILES ->
          new InspectionTable(
              name,
              schema(),
              wanted ->
                  InspectionRows.files(access.context(), diagnosed, access.cluster(), wanted));
      case COLUMNS ->
          new InspectionTable(name, schema(), wanted -> InspectionRows.columns(diagnosed.get()));
      case WARNINGS ->
          new InspectionTable(name, schema(), wanted -> InspectionRows.warnings(diagnosed.get()));
      case INDEX -> new InspectionTable(name, schema(), wanted -> indexRows(access));
      case REJECTS -> new RejectsTable(name, diagnosed, access.session().sparkContext());
    };
  }

  private static List<InternalRow> indexRows(DatasetAccess access) {
    DatasetIndex index = access.storedIndex();
    return InspectionRows.index(access.loader(access.context(), index).forInspection(), index);
  }

  StructType schema() {
    return StructType.fromDDL(columns);
  }
}
