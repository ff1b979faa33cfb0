package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests times of day, intervals and variants, as DuckDB and Spark write them. */
final class ParquetTypesIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void timesInTwoUnitsMergeToOne() {
    DuckParquet.write(spark, "a.parquet", "SELECT unnest([TIME '10:00:00', TIME '09:00:00.5']) v");
    DuckParquet.write(
        spark, "b.parquet", "SELECT unnest(['10:00:00', '10:00:00.000000001'])::TIME_NS v");
    spark.load("*.parquet");

    assertThat(spark.rows("SELECT count(*) FROM t WHERE v = '10:00:00'")).containsExactly("2");
    assertThat(spark.rows("SELECT min(v), max(v) FROM t"))
        .containsExactly("09:00:00.5|10:00:00.000000001");
  }

  @Test
  void duckDbsIntervalsAreIso8601() {
    DuckParquet.write(
        spark,
        "a.parquet",
        "SELECT v, [v] l FROM (SELECT unnest(['14 months 3 days 4.5 seconds', '23 hours 1 minute',"
            + " '0 days', '40 days', NULL])::INTERVAL v)");

    assertThat(rows(spark.load("a.parquet").selectExpr("v", "l[0] <=> v")))
        .containsExactly(
            "P1Y2M3DT4.5S|true", "PT23H1M|true", "PT0S|true", "P40D|true", "null|true");
    assertThat(spark.rows("SELECT min(v), count(v) FROM t")).containsExactly("P1Y2M3DT4.5S|4");
    assertThat(spark.rows("SELECT v FROM t WHERE v = 'P40D'")).containsExactly("P40D");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sparksIntervalsAreReadAsSparkReadsThem(boolean legacyLists) {
    spark.session().conf().set("spark.sql.parquet.writeLegacyFormat", legacyLists);
    spark
        .sql(
            """
            SELECT id, m, d, CAST(d AS INTERVAL HOUR) h, array(m) l, array(INTERVAL '1' DAY) full,
              map(INTERVAL '2' YEAR, array(named_struct('d', d, 'n', id))) nested
            FROM (SELECT id, IF(id = 3, NULL, make_ym_interval(0, CAST(id - 9 AS INT))) m,
              make_dt_interval(CAST(id - 9 AS INT), 1, 2, 3.5) d FROM range(0, 30, 1, 1))""")
        .write()
        .parquet(spark.path("out"));
    Dataset<Row> theirs = spark.session().read().parquet(spark.path("out"));
    Dataset<Row> ours = spark.load("out/*.parquet");
    Dataset<Row> declared =
        spark.reader().schema(theirs.schema()).load(spark.path("out/*.parquet"));

    assertThat(columns(ours)).isEqualTo(columns(theirs));
    assertThat(rows(ours)).isEqualTo(rows(theirs)).isEqualTo(rows(declared));
    String filter = "m < INTERVAL '1' YEAR AND d > INTERVAL '-2' DAY AND m IS NOT NULL";
    assertThat(rows(ours.where(filter))).isNotEmpty().isEqualTo(rows(theirs.where(filter)));
    String[] totals = {"min(m)", "max(d)", "count(m)"};
    assertThat(rows(ours.selectExpr(totals))).isEqualTo(rows(theirs.selectExpr(totals)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "INTERVAL '2' DAY | INTERVAL '90' MINUTE | interval day to minute | PT48H | PT1H30M",
        "INTERVAL '2' YEAR | INTERVAL '3' MONTH | interval year to month | P2Y | P3M",
        "INTERVAL '-1-2' YEAR TO MONTH | 14 | string | -P1Y2M | 14",
        "INTERVAL '-1 02:00:03.5' DAY TO SECOND | INTERVAL '0' YEAR | string | -P1DT2H3.5S | P0M"
      })
  void anIntervalWidensOrBecomesText(
      String first, String second, String type, String firstValue, String secondValue) {
    spark.sql("SELECT " + first + " v").write().parquet(spark.path("a"));
    spark.sql("SELECT " + second + " v").write().parquet(spark.path("b"));
    Dataset<Row> both = spark.load("*/*.parquet");

    assertThat(columns(both)).isEqualTo("v " + type);
    assertThat(rows(both)).containsExactlyInAnyOrder(firstValue, secondValue);
  }

  @Test
  void intervalsAndBareNumbersDoNotConvert() {
    spark.sql("SELECT INTERVAL '2' DAY v, 2L n").write().parquet(spark.path("a"));
    spark.write("b.csv", "v\n2\n");

    for (String schema : List.of("v DOUBLE", "n INTERVAL DAY", "v INTERVAL YEAR")) {
      assertThat(failure(() -> rows(spark.reader().schema(schema).load(spark.path("a/*.parquet")))))
          .containsIgnoringCase("interval");
    }
    assertThat(
            failure(() -> rows(spark.reader().schema("v INTERVAL DAY").load(spark.path("b.csv")))))
        .contains("Column v", "Declare it as string");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'b': [1, NULL], 'a': {'x': 'é'}, 'c': NULL} | {\"a\":{\"x\":\"é\"},\"b\":[1,null],\"c\":null}",
        "[{'k': 1.5::DOUBLE}] | [{\"k\":1.5}]",
        "-12345678901234567890.10::DECIMAL(30,2) | -12345678901234567890.1",
        "DATE '2024-02-29' | \"2024-02-29\"",
        "TIME '10:00:00.5' | \"10:00:00.5\"",
        "TIMESTAMPTZ '2024-01-01 10:00:00+02' | \"2024-01-01T08:00:00Z\"",
        "TIMESTAMP_NS '2024-01-01 10:00:00.000000001' | \"2024-01-01T10:00:00.000000001\"",
        "'00112233-4455-6677-8899-aabbccddeeff'::UUID | \"00112233-4455-6677-8899-aabbccddeeff\"",
        "'abc'::BLOB | \"YWJj\""
      })
  void duckDbsVariantsHaveOneTextShreddedOrNot(String value, String json) {
    // DuckDB shreds the commonest type, and encodes the others.
    String query =
        "SELECT (%s)::VARIANT v FROM range(9) UNION ALL SELECT (%s)::VARIANT UNION ALL SELECT NULL";
    DuckParquet.write(spark, "a.parquet", query.formatted(value, "true"));
    DuckParquet.write(spark, "b.parquet", query.formatted("true", value));

    assertThat(columns(spark.load("*.parquet"))).isEqualTo("v string");
    assertThat(spark.rows("SELECT v, count(*) FROM t GROUP BY v"))
        .containsExactlyInAnyOrder(json + "|10", "true|10", "null|2");
    assertThat(spark.rows("SELECT count(*) FROM t WHERE v = 'true'")).containsExactly("10");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sparksVariantsAreTheJsonThatSparkGives(boolean shredded) {
    assumeFalse(spark.session().version().startsWith("3."), "Spark 3 has no VARIANT to write.");
    var conf = spark.session().conf();
    conf.set("spark.sql.variant.writeShredding.enabled", shredded);
    if (shredded) {
      conf.set(
          "spark.sql.variant.forceShreddingSchemaForTest",
          "id BIGINT, p DECIMAL(9, 3), tags ARRAY<STRING>");
    }
    Dataset<Row> written =
        spark.sql(
            """
            SELECT v, array(v) l, map('k', named_struct('v', v)) m FROM (SELECT parse_json(
              CASE id % 4 WHEN 0 THEN NULL WHEN 1 THEN '[1e300, "x", null]'
                WHEN 2 THEN '{"tags": ["a", 1], "p": 1.50, "z": {"y": null}, "id": ' || id || '}'
                ELSE '{"id": "none", "p": 2}' END) v FROM range(0, 40, 1, 1))""");
    written.write().parquet(spark.path("out"));

    assertThat(rows(spark.load("out/*.parquet").selectExpr("v", "l[0]", "m['k'].v")))
        .isEqualTo(rows(written.selectExpr("to_json(v)", "to_json(l[0])", "to_json(m['k'].v)")));
  }
}
