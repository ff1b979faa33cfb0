package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests Spark's {@code timestamp}, Elasticsearch's {@code date}, and {@code time_zone}. */
class TimestampsIT {
  private static final String AS_DATE = "{\"properties\": {\"ts\": {\"type\": \"date\"}}}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @BeforeEach
  void moveToNewYork() {
    spark.session().conf().set("spark.sql.session.timeZone", "America/New_York");
  }

  private Dataset<Row> declared(String file, String... options) {
    return spark.reader(options).schema("ts timestamp").load(spark.path(file));
  }

  @Test
  void sparksTimestampReadsTextAsSparkDoes() {
    spark.write(
        "a.csv",
        "ts\n2026-03-01 10:00:00\n2026-03-08 02:30:00\n2026-11-01 01:30:00\n2026-07-01\n2026-03-01T10:00:00Z\n");
    spark.write(
        "a.json", "{\"ts\":1772359200}\n{\"ts\":86400}\n{\"ts\":\"2026-03-01T10:00:00\"}\n");
    assertThat(rows(declared("a.csv")))
        .isEqualTo(
            rows(
                spark
                    .session()
                    .read()
                    .schema("ts timestamp")
                    .option("header", true)
                    .csv(spark.path("a.csv"))))
        .startsWith("2026-03-01T15:00:00Z");
    assertThat(rows(declared("a.json")))
        .isEqualTo(rows(spark.session().read().schema("ts timestamp").json(spark.path("a.json"))))
        .startsWith("2026-03-01T10:00:00Z");
  }

  @Test
  void theZoneIsTheSessionsWhenTheQueryRuns() {
    spark.write("a.csv", "ts\n2026-03-01 10:00:00\n");
    declared("a.csv").createOrReplaceTempView("t");
    spark.sql("SET TIME ZONE '+8:00'");
    assertThat(spark.rows("SELECT * FROM t")).containsExactly("2026-03-01T02:00:00Z");
  }

  @Test
  void elasticsearchsDateStaysInUtcAndMilliseconds() {
    spark.write("a.csv", "ts\n2026-03-01 10:00:00\n1772359200000\n");
    assertThat(rows(spark.load("a.csv", "mappings", AS_DATE))).containsOnly("2026-03-01T10:00:00Z");
  }

  @Test
  void secondsInADateColumnAreRefusedInEveryFormat() {
    spark.write("a.json", "{\"ts\":1772359200}\n");
    DuckParquet.write(spark, "a.parquet", "SELECT 1772359200::BIGINT AS ts");
    assertThat(failure(() -> spark.load("a.json", "mappings", AS_DATE).collect()))
        .contains("datetime_format='epoch_second'");
    assertThat(
            failure(() -> rows(spark.load("a.parquet", "mappings", AS_DATE).selectExpr("max(ts)"))))
        .contains("the format 'epoch_second'")
        .doesNotContain("datetime_format");
    assertThat(rows(declared("a.parquet"))).containsExactly("2026-03-01T10:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "20260301, yyyyMMdd, 2026-03-01T05:00:00Z",
    "20260301100000, yyyyMMddHHmmss, 2026-03-01T15:00:00Z"
  })
  void aDateWithoutSeparatorsIsRefusedWithItsFormat(String text, String format, String instant) {
    spark.write("a.csv", "ts\n" + text + "\n");
    assertThat(failure(() -> declared("a.csv").collect()))
        .contains("datetime_format='" + format + "'");
    assertThat(failure(() -> spark.load("a.csv", "mappings", AS_DATE).collect()))
        .contains("the format '" + format + "'");
    assertThat(rows(declared("a.csv", "datetime_format", format))).containsExactly(instant);
  }

  @Test
  void microsecondsAreNotReadAsMilliseconds() {
    spark.write("a.csv", "ts\n1772359200000000\n");
    assertThat(failure(() -> declared("a.csv").collect())).contains("1772359200000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
  void timeZoneOutranksBothAndMakesInferredTimesInstants(String file) {
    spark.write("a.csv", "ts\n2026-03-01 10:00:00\n");
    spark.write("a.json", "{\"ts\":\"2026-03-01T10:00:00\"}\n");
    DuckParquet.write(spark, "a.parquet", "SELECT TIMESTAMP '2026-03-01 10:00:00' AS ts");
    String[] oslo = {"time_zone", "Europe/Oslo"};
    for (Dataset<Row> data :
        List.of(
            declared(file, oslo),
            spark.load(file, oslo),
            spark.load(file, oslo[0], oslo[1], "mappings", AS_DATE))) {
      assertThat(rows(data.where("ts < TIMESTAMP '2026-03-01 09:30:00Z'")))
          .containsExactly("2026-03-01T09:00:00Z");
    }
  }

  @Test
  void aLocalParquetTimeKeepsItsClockBesideAnInstant() {
    DuckParquet.write(spark, "a.parquet", "SELECT TIMESTAMP '2026-03-01 10:00:00' AS ts");
    DuckParquet.write(spark, "b.parquet", "SELECT TIMESTAMPTZ '2026-03-01 10:00:00+00' AS ts");
    assertThat(rows(spark.load("*.parquet")))
        .containsExactly("2026-03-01T15:00:00Z", "2026-03-01T10:00:00Z");
    String pinned = "{\"dynamic\": false, \"properties\": {\"ts\": {\"type\": \"timestamp\"}}}";
    assertThat(rows(spark.load("*.parquet", "mappings", pinned)))
        .isEqualTo(rows(spark.load("*.parquet")));
    assertThat(rows(declared("a.parquet")))
        .isEqualTo(
            rows(spark.session().read().schema("ts timestamp").parquet(spark.path("a.parquet"))));
  }
}
