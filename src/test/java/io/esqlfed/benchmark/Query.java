package io.esqlfed.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Lists the queries over table {@code t}, in each engine's SQL. */
enum Query {
  ALL_COLUMNS("all columns"),
  GROUP_BY("two columns, GROUP BY"),
  FILTER("1% filter"),
  COUNT("count(*)"),
  /** Gives totals that can be added up over the batches of a stream. */
  CHECKSUM("checksum"),

  /** Reads every column of a numeric table, without making Spark plan an aggregate for each. */
  GREATEST("all columns"),
  /** Reads one field of the structs in the list {@code items}. */
  LIST_FIELD("one field of a list"),
  /** Selects one day of a dataset that is in year, month and day folders. */
  ONE_DAY("one day"),

  /** Keeps a fifth of the orders. This query and those below name the columns of that table. */
  FILTER_AND_GROUP_BY("filter and GROUP BY"),
  MANY_GROUPS("GROUP BY, 200,000 groups"),
  TOP_N("ORDER BY with LIMIT"),
  /** Orders by a column that ascends through the files, so each row displaces an earlier one. */
  NEWEST("newest rows"),
  /** Finds the one row of the logs that has a request's id. */
  NEEDLE("a needle"),
  ONE_HOUR("one hour, GROUP BY"),
  WHOLE_HOUR("one hour, all columns");

  private static final String IN_ONE_HOUR =
      " WHERE received >= '2026-03-01 01:00:00' AND received < '2026-03-01 02:00:00'";

  /** These queries run on each table in each format. */
  static final List<Query> SCANS = List.of(ALL_COLUMNS, GROUP_BY, FILTER, COUNT);

  static final List<Query> GROUPING_AND_TOP_N =
      List.of(GROUP_BY, FILTER_AND_GROUP_BY, MANY_GROUPS, TOP_N, NEWEST);

  private final String label;

  Query(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  String sql(Engine engine, Table table, Layout layout) {
    List<Field> fields = table.fields(layout);
    String everything =
        fields.stream()
            .map(field -> field.kind().aggregate(engine, field.reference(table.isNestedIn(layout))))
            .collect(joining(", ", "SELECT count(*), ", " FROM t"));
    return switch (this) {
      case ALL_COLUMNS -> everything;
      case FILTER -> everything + " WHERE " + table.filter();
      case ONE_DAY -> everything + " WHERE year = 2024 AND month = 1 AND day = 15";
      case NEEDLE ->
          fields.stream()
                  .map(field -> field.reference(true))
                  .collect(joining(", ", "SELECT ", " FROM t"))
              + " WHERE request_id = '%s'"
                  .formatted(DigestUtils.md5Hex(Long.toString(table.rows() / 3)));
      case ONE_HOUR ->
          "SELECT status, count(*), sum(bytes) FROM t" + IN_ONE_HOUR + " GROUP BY status";
      case WHOLE_HOUR -> everything + IN_ONE_HOUR;
      case LIST_FIELD ->
          "SELECT sum(items[%d].quantity) FROM t".formatted(engine == Engine.DUCKDB ? 1 : 0);
      case CHECKSUM -> "SELECT count(*), sum(id) FROM t";
      case COUNT -> "SELECT count(*) FROM t";
      case GROUP_BY ->
          "SELECT %1$s, sum(%2$s) FROM t GROUP BY %1$s"
              .formatted(table.groupKey(), table.groupValue());
      case FILTER_AND_GROUP_BY ->
          "SELECT region, count(*), sum(price), max(discount) FROM t"
              + " WHERE status = 'shipped' AND quantity > 5 GROUP BY region";
      case MANY_GROUPS ->
          "SELECT count(*), sum(spent), max(spent)"
              + " FROM (SELECT customer_id, sum(price) AS spent FROM t GROUP BY customer_id)";
      case TOP_N -> "SELECT * FROM t ORDER BY price DESC, id LIMIT 10";
      case NEWEST -> "SELECT * FROM t ORDER BY placed DESC, id LIMIT 10";
      case GREATEST ->
          fields.stream()
              .map(Field::flatName)
              .collect(joining(", ", "SELECT count(*), sum(greatest(", ")) FROM t"));
    };
  }
}
