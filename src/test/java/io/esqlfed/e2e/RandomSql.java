package io.esqlfed.e2e;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generates random rows, and random queries over two tables written {@code $a} and {@code $b}. */
final class RandomSql {
  /**
   * Describes a column, and the values from which its rows and the queries' literals are drawn.
   *
   * @param functions are expressions of the same type, with {@code #} for the column
   */
  record RandomColumn(String name, String type, List<String> values, List<String> functions) {}

  static final List<RandomColumn> COLUMNS =
      List.of(
          column("i", "int", "0|1|-1|7|100|2147483647|-2147483648", "# + 1|abs(#)|# % 3"),
          column(
              "n", "bigint", "0|1|-5|7|9007199254740993|9223372036854775807", "# - 1|int(#)|# * 2"),
          column("x", "double", "0.0|-0.0|1.5|-2.25|1e300|NaN|Infinity|-Infinity", "-#|float(#)"),
          column("m", "decimal(9,2)", "0|1.5|-0.01|7|9999999.99", "round(#, 1)|# + 0.005"),
          column(
              "s", "string", "a|A|ab|abc|b|B|b c|e|é|É|😀|a,b|a\"b|10|%", "upper(#)|substr(#, 2)"),
          column("f", "boolean", "true|false", "(NOT #)"),
          column(
              "d",
              "date",
              "1969-12-31|1970-01-01|2024-02-29|2024-03-10|2024-11-03",
              "date_add(#, 1)|timestamp(#)"),
          // These times are near the hours that New York skips and repeats.
          column(
              "t",
              "timestamp",
              "1969-12-31 23:59:59.999999|2024-03-10 00:00:00|2024-03-10 02:30:00"
                  + "|2024-03-10 07:00:00|2024-11-03 01:30:00|2024-11-03 05:30:00"
                  + "|2024-11-03 06:30:00",
              "date(#)|date_trunc('DAY', #)|cast(# AS timestamp_ntz)"),
          column(
              "w",
              "timestamp_ntz",
              "1970-01-01 00:00:00|2024-03-10 02:30:00|2024-11-03 01:30:00.5",
              "date(#)|timestamp(#)"),
          column("p", "int", "1|2|10", "# + 1|bigint(#)"),
          column("day", "date", "2024-03-10|2024-11-03", "timestamp(#)|date_add(#, 1)"));

  private static final List<RandomColumn> FILE_COLUMNS = COLUMNS.subList(0, COLUMNS.size() - 2);

  /** The plan of the query must hold the {@code mark}, and no filter of Spark's. */
  record PushedQuery(String sql, String mark) {}

  private final Random random;

  RandomSql(long seed) {
    random = new Random(seed);
  }

  private static RandomColumn column(String name, String type, String values, String functions) {
    return new RandomColumn(
        name, type, List.of(values.split("\\|")), List.of(functions.split("\\|")));
  }

  /** Returns a query that gives that many rows, numbered by {@code id}. */
  String rows(int count) {
    String names = COLUMNS.stream().map(RandomColumn::name).collect(Collectors.joining(", "));
    return IntStream.range(0, count)
        .mapToObj(
            id ->
                COLUMNS.stream()
                    .map(this::literal)
                    .collect(Collectors.joining(", ", "(" + id + ", ", ")")))
        .collect(Collectors.joining(", ", "SELECT * FROM VALUES ", " AS v(id, " + names + ")"));
  }

  String query() {
    String where = condition("a", 2);
    String key = pick(COLUMNS).name();
    return switch (random.nextInt(8)) {
      case 0 -> "SELECT * FROM $a a WHERE " + where;
      case 1 -> "SELECT id, %s FROM $a a WHERE %s ORDER BY id LIMIT 9".formatted(key, where);
      case 2 -> "SELECT %s, %s FROM $a a".formatted(aggregate(), aggregate());
      case 3 -> "SELECT %s, count(*) FROM $a a WHERE %s".formatted(aggregate(), where);
      case 4 -> "SELECT a.%s, %s FROM $a a WHERE %s GROUP BY 1".formatted(key, aggregate(), where);
      case 5 ->
          "SELECT id FROM $a a WHERE %s AND %s %s (SELECT %2$s FROM $b b WHERE %s)"
              .formatted(where, key, pick("IN", "NOT IN"), condition("b", 1));
      case 6 ->
          "SELECT id FROM $a a WHERE %s %s SELECT id FROM $b b WHERE %s"
              .formatted(where, pick("UNION ALL", "EXCEPT", "INTERSECT"), condition("b", 1));
      default ->
          // A join on a partition key gets a runtime filter.
          "SELECT a.id, b.id FROM $a a %s JOIN $b b ON a.%s %s b.%2$s WHERE %s"
              .formatted(
                  pick("INNER", "LEFT", "FULL"),
                  pick("p", "day", key),
                  pick("=", "=", "<=>"),
                  condition("b", 1));
    };
  }

  /** Returns a query over {@code $a} that its scan should answer, and how the plan shows that. */
  PushedQuery pushedQuery() {
    String where = random.nextInt(4) == 0 ? "" : " WHERE " + exactFilter();
    String keys = pick(COLUMNS).name() + ", " + pick(pick(COLUMNS).name(), "length(s)", "year(d)");
    String measures = pushedAggregate() + ", " + pushedAggregate();
    return switch (random.nextInt(6)) {
      case 0 -> new PushedQuery("SELECT id, s FROM $a a WHERE " + exactFilter(), "");
      case 1 -> new PushedQuery("SELECT " + measures + " FROM $a a" + where, "PushedAggregates");
      case 2 ->
          new PushedQuery(
              "SELECT %s, %s FROM $a a%s GROUP BY 1, 2".formatted(keys, measures, where),
              "PushedAggregates");
      case 3 ->
          new PushedQuery(
              "SELECT %s, %s FROM $a a%s GROUP BY 1"
                  .formatted(pick(COLUMNS).name(), measures, where),
              "PushedAggregates");
      default ->
          new PushedQuery(
              "SELECT * FROM $a a%s ORDER BY %s, %s, id %s LIMIT %s"
                  .formatted(
                      where, sortKey(), sortKey(), pick("ASC", "DESC"), pick("1", "3", "25")),
              "PushedTopN");
    };
  }

  /**
   * Returns a query over {@code $a} that compares, groups or orders text under a collation. Spark
   * may return any of the strings that are equal under it, so the query returns none of them.
   */
  String collatedQuery() {
    String text =
        "(a.s COLLATE %s)".formatted(pick("UTF8_LCASE", "UNICODE", "UNICODE_CI", "UNICODE_CI_AI"));
    String value = "'" + pick("a", "B", "E", "é") + "'";
    String where = pick("", " WHERE " + exactFilter());
    String test = text + pick(" = #", " < #", " >= #", " IN (#, 'AB')").replace("#", value);
    return switch (random.nextInt(4)) {
      case 0 ->
          "SELECT count(*), %s FROM $a a WHERE %s %s %s"
              .formatted(pushedAggregate(), test, pick("AND", "OR"), "(" + exactFilter() + ")");
      case 1 -> "SELECT min(id), count(*) FROM $a a%s GROUP BY %s".formatted(where, text);
      case 2 ->
          "SELECT min(%1$s) < %2$s, max(%1$s) > %2$s FROM $a a%3$s".formatted(text, value, where);
      default ->
          "SELECT id FROM $a a%s ORDER BY %s %s, id LIMIT 25"
              .formatted(where, text, pick("ASC", "DESC"));
    };
  }

  /** Returns conditions that pruning or the readers evaluate exactly. Some match no row. */
  private String exactFilter() {
    String onRows = condition(() -> test("a", pick(FILE_COLUMNS), false), 2);
    return onRows + pick("", "", "", " AND p = 2", " AND p = 99", " AND id < 0");
  }

  private String sortKey() {
    return pick(FILE_COLUMNS).name() + pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST");
  }

  /** The doubles of {@code x} add up alike in any order, but for the last digits of 1e300. */
  private String pushedAggregate() {
    String column = "a." + pick(COLUMNS).name();
    String zero = column.equals("a.x") ? " + 0" : "";
    return pick(
        "count(*)",
        "count(" + column + ")",
        pick("min", "max") + "(" + column + ")" + zero,
        pick("sum(i)", "sum(m)", "sum(n)", "try_sum(i)", "avg(i)", "sum(length(s))"),
        pick("sum(x)", "avg(x)") + " BETWEEN -100 AND 100",
        "isnan(sum(x))");
  }

  /** Sums use only types in which the order of addition cannot change the result. */
  private String aggregate() {
    String column = "a." + pick(COLUMNS).name();
    // Which of the two zeros is the least depends on the order of the rows.
    String zero = column.equals("a.x") ? " + 0" : "";
    return pick(
        "count(*)",
        "count(" + column + ")",
        "count(DISTINCT " + column + ")",
        "min(" + column + ")" + zero,
        "max(" + column + ")" + zero,
        pick("sum", "avg") + "(a." + pick("i", "m", "p") + ")");
  }

  private String condition(String table, int depth) {
    return condition(() -> test(table, pick(COLUMNS), true), depth);
  }

  private String condition(Supplier<String> test, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0, 1 -> test.get();
      case 2 -> "NOT (" + condition(test, depth - 1) + ")";
      default ->
          "(%s %s %s)"
              .formatted(condition(test, depth - 1), pick("AND", "OR"), condition(test, depth - 1));
    };
  }

  private String test(String table, RandomColumn column, boolean mayCompute) {
    String name = table + "." + column.name();
    String operand =
        mayCompute && random.nextInt(4) == 0 ? pick(column.functions()).replace("#", name) : name;
    String operator = pick("=", "<>", "<", "<=", ">", ">=", "<=>");
    String value = literal(column);
    return switch (random.nextInt(7)) {
      case 0 -> operand + pick(" IS NULL", " IS NOT NULL");
      case 1 -> "%s %s (%s, %s)".formatted(operand, pick("IN", "NOT IN"), value, literal(column));
      case 2 -> "%s BETWEEN %s AND %s".formatted(operand, value, literal(column));
      case 3 ->
          pick("contains", "startswith", "endswith")
              + (mayCompute && random.nextBoolean() ? "('%2$s', %1$s.s)" : "(%s.s, '%s')")
                  .formatted(table, pick("a", "abc", "%", ""));
      case 4 -> value + " " + operator + " " + operand;
      default -> operand + " " + operator + " " + value;
    };
  }

  private String literal(RandomColumn column) {
    String text = random.nextInt(10) == 0 ? "NULL" : "'" + pick(column.values()) + "'";
    return "CAST(%s AS %s)".formatted(text, column.type());
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
