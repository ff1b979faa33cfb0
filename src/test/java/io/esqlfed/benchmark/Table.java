package io.esqlfed.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes a generated table.
 *
 * @param groupKey is the top-level column that the two-column query groups by
 * @param groupValue is the top-level column that the same query adds up
 * @param filter is a condition that one row in a hundred meets, scattered through the table
 */
record Table(
    String name, long rows, List<Field> fields, String groupKey, String groupValue, String filter) {

  Table withRows(long count) {
    return new Table(name, count, fields, groupKey, groupValue, filter);
  }

  /** Returns the columns that the table has in a format. Only JSON has lists. */
  List<Field> fields(Layout layout) {
    return fields.stream()
        .filter(f -> layout == Layout.NDJSON || f.kind() != FieldType.LONGS)
        .toList();
  }

  /** Returns the schema as Spark's DDL. */
  String sparkSchema(Layout layout) {
    return formatColumns(layout, f -> f.kind().type(Engine.SPARK), "%s %s", "STRUCT<%s>", "%s: %s");
  }

  /** Returns the schema as the {@code columns} argument of DuckDB's readers. */
  String duckDbSchema(Layout layout) {
    return formatColumns(
        layout, f -> f.kind().type(Engine.DUCKDB), "%s: '%s'", "STRUCT(%s)", "%s %s");
  }

  /** Returns DuckDB's query for the rows from {@code first} up to {@code end}. */
  String generator(Layout layout, long first, long end) {
    String values = formatColumns(layout, f -> f.written(layout), "%2$s AS %1$s", "{%s}", "%s: %s");
    return "SELECT %s FROM range(%d, %d) AS numbers(i)".formatted(values, first, end);
  }

  /**
   * Lists the top-level columns. {@code column} and {@code member} each take a name and its text;
   * {@code object} takes the members of a JSON object.
   */
  private String formatColumns(
      Layout layout, Function<Field, String> text, String column, String object, String member) {
    Predicate<Field> nested = field -> layout == Layout.NDJSON && !field.parent().isEmpty();
    Map<String, List<Field>> columns =
        fields(layout).stream()
            .collect(
                groupingBy(
                    f -> nested.test(f) ? f.parent() : f.flatName(), LinkedHashMap::new, toList()));
    List<String> entries = new ArrayList<>();
    columns.forEach(
        (key, members) -> {
          String inner =
              members.stream()
                  .map(f -> member.formatted(f.key(), text.apply(f)))
                  .collect(joining(", "));
          Field first = members.get(0);
          entries.add(
              column.formatted(
                  key, nested.test(first) ? object.formatted(inner) : text.apply(first)));
        });
    return String.join(", ", entries);
  }
}
