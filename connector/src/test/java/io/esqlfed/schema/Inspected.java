package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;

/** Invents inspected files from lists of columns in Spark's DDL syntax. */
final class Inspected {
  static final FieldLimit NO_LIMIT = new FieldLimit(100_000, false);

  private Inspected() {}

  /** Parses columns such as {@code "a int, b string"}. One whose name ends in ? has no values. */
  static InspectedFile file(String path, String columns) {
    List<FileSchema.FileColumn> found =
        Stream.of(columns.split(", "))
            .filter(column -> !column.isEmpty())
            .map(column -> column.split(" ", 2))
            .map(
                parts ->
                    new FileSchema.FileColumn(
                        ColumnPath.parse(parts[0].replace("?", "")),
                        new ExactType(DataType.fromDDL(parts[1]), !parts[0].endsWith("?"))))
            .toList();
    return new InspectedFile(path, 1, new FileSchema(found, 1, "", List.of(), null));
  }

  static List<ResolvedColumn> resolve(List<Column> declared, InspectedFile... files) {
    NameMatching names = NameMatching.IGNORE_CASE;
    return Overlay.apply(
        declared, SchemaMerge.merge(List.of(files), names, NO_LIMIT, false), names, false);
  }

  static Column declared(String name, String path, DataType type) {
    return new Column(
        ColumnPath.of(name),
        ColumnPath.parse(path),
        List.of(),
        type,
        Column.Origin.DECLARED,
        Column.Constraint.NONE,
        null,
        Map.of(),
        true,
        ColumnZone.UTC);
  }

  static String describe(List<ResolvedColumn> columns) {
    return columns.stream()
        .map(resolved -> resolved.column().name() + " " + resolved.column().type().simpleString())
        .collect(Collectors.joining(", "));
  }
}
