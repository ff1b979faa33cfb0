package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructsIT {
  private static final String EVENTS =
      """
      SELECT id,
        IF(id % 5 = 0, NULL, named_struct(
          'n', IF(id % 3 = 0, NULL, id),
          'body', concat(sha2(string(id), 512), sha2(string(-id), 512)),
          'org', IF(id % 7 = 0, NULL, named_struct('id', IF(id % 2 = 0, NULL, id % 11))))) AS s,
        array(named_struct('a', id, 'body', sha2(string(id), 512)), NULL) AS l
      FROM range(0, 20000, 1, 1)
      """;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private void write(String format, String folder, String query) {
    spark
        .sql(query)
        .write()
        .mode("append")
        .option("parquet.block.size", 300_000)
        .format(format)
        .save(spark.path(folder));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void queriesOnFieldsGiveWhatTheSameRowsInMemoryGive(String format) {
    write(format, "d", EVENTS);
    spark.sql(EVENTS).createOrReplaceTempView("m");
    for (String mode : List.of("fail_fast", "skip_row")) {
      spark.load("d", "error_mode", mode);
      for (String query :
          List.of(
              "SELECT id, s, l FROM %s WHERE id < 200",
              "SELECT id, s.org.* FROM %s WHERE s.n BETWEEN 9000 AND 9100",
              "SELECT s.n FROM %s WHERE s IS NULL AND id < 100",
              "SELECT id, s.n, s.org IS NULL FROM %s WHERE s IS NOT NULL AND id %% 97 = 0",
              "SELECT count(s), count(s.org), count(s.org.id), min(s.n), max(s.n) FROM %s",
              "SELECT id FROM %s WHERE s.org IS NOT NULL AND s.org.id IS NULL AND id > 19900",
              "SELECT s.org.id, sum(s.n), sum(l.a[0]) FROM %s GROUP BY 1",
              "SELECT e.a FROM %s LATERAL VIEW explode(l) AS e WHERE s.n = 7")) {
        assertThat(spark.rows(query.formatted("t")))
            .as(query)
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(spark.rows(query.formatted("m")));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyTheFieldsThatAQueryNamesAreReadFromParquet(boolean isDeclared) {
    write("parquet", "d", EVENTS);
    DataFrameReader reader =
        isDeclared
            ? spark.reader().schema(spark.session().read().parquet(spark.path("d")).schema())
            : spark.reader();
    Dataset<Row> data = reader.load(spark.path("d"));
    long whole = bytesRead(data.selectExpr("sum(hash(s, l))"));

    assertThat(bytesRead(data.selectExpr("sum(s.n)"))).isLessThan(whole / 10);
    assertThat(bytesRead(data.selectExpr("sum(l.a[0])"))).isLessThan(whole / 10);
    assertThat(bytesRead(data.where("s IS NULL").select("id"))).isLessThan(whole);
  }

  private static long bytesRead(Dataset<Row> query) {
    query.collectAsList();
    return metrics(query).get("bytes_read");
  }

  @Test
  void aFieldsStatisticsSkipRowGroupsAndAnswerAggregates() {
    write("parquet", "d", EVENTS);
    Dataset<Row> one = spark.load("d").where("s.n = 19999").select("id");
    Dataset<Row> extremes = spark.sql("SELECT max(s.n), count(s.org.id) FROM t");

    assertThat(rows(one)).containsExactly("19999");
    assertThat(metrics(one).get("row_groups_skipped")).isGreaterThan(5);
    assertThat(extremes.queryExecution().executedPlan().toString()).contains("LocalTableScan");
    assertThat(rows(extremes))
        .isEqualTo(spark.rows("SELECT max(s.n), count(s.org.id) FROM (" + EVENTS + ")"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void structsMergeAndWidenFieldByField(String format) {
    write(format, "d/k=1", "SELECT named_struct('id', 1, 'o', named_struct('x', 1)) AS u");
    write(format, "d/k=2", "SELECT named_struct('age', 30L, 'ID', 1.5D, 'o', 'text') AS U");
    write(format, "d/k=3", "SELECT 1L AS other");

    assertThat(columns(spark.load("d").select("u")))
        .isEqualTo("u struct<id:double,o:string,age:bigint>");
    assertThat(spark.rows("SELECT u FROM t ORDER BY k"))
        .containsExactly("[1.0,{\"x\":1},null]", "[1.5,text,30]", "null");
  }

  @Test
  void aStructIsNotNullInAFileThatLacksTheFieldsThatAreRead() {
    write("parquet", "d/k=1", "SELECT named_struct('a', 1) AS s");
    write(
        "parquet",
        "d/k=2",
        "SELECT IF(id = 0, NULL, named_struct('b', array(id))) AS s FROM range(0, 2, 1, 1)");
    spark.load("d");

    assertThat(spark.rows("SELECT s.a, s IS NULL FROM t"))
        .containsExactly("1|false", "null|true", "null|false");
  }

  @Test
  void parquetKeepsAColumnWithADotApartFromTheFieldOfThatName() {
    write("parquet", "d/k=1", "SELECT 1 AS `a.b`, named_struct('b', 2) AS a");
    write("parquet", "d/k=2", "SELECT named_struct('b', 4) AS a, 3 AS `a.b`");
    spark.load("d");

    assertThat(spark.rows("SELECT `a.b`, a.b FROM t ORDER BY k")).containsExactly("1|2", "3|4");
  }

  @Test
  void aDottedMappingMakesAStructOfAParquetColumnWithThatName() {
    write("parquet", "d", "SELECT 1 AS `a.b`");

    assertThat(rows(spark.load("d", "mappings", "{\"properties\":{\"a.b\":{\"type\":\"long\"}}}")))
        .containsExactly("[1]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void theStructsInListsMergeByNameInAnyCase(String format) {
    write(format, "d/k=1", "SELECT array(named_struct('X', 1L)) AS l");
    write(format, "d/k=2", "SELECT array(named_struct('x', 2L, 'y', 3L)) AS l");

    assertThat(columns(spark.load("d").select("l")))
        .isEqualTo("l array<struct<X:bigint,y:bigint>>");
    assertThat(spark.rows("SELECT l[0].x FROM t ORDER BY k")).containsExactly("1", "2");
    assertThat(rows(spark.load("d", "schema_resolution", "first_file_wins").selectExpr("l[0]")))
        .containsExactlyInAnyOrder("[1]", "[2]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void aMappingCannotReachIntoAList(String format) {
    write(format, "d", "SELECT array(named_struct('x', 1L)) AS l");

    assertThat(
            failure(
                () ->
                    spark.load(
                        "d", "mappings", "{\"properties\":{\"l.x\":{\"type\":\"keyword\"}}}")))
        .contains("l.x", "array<struct<x:bigint>>");
  }

  @Test
  void aParquetStructOfNullsBesideAScalarIsText() {
    write("parquet", "d/k=1", "SELECT named_struct('a', CAST(NULL AS INT)) AS u");
    write("parquet", "d/k=2", "SELECT 5 AS u");

    assertThat(rows(spark.load("d").select("u"))).containsExactlyInAnyOrder("{\"a\":null}", "5");
  }

  @Test
  void whetherABadValueNullsItsListDoesNotDependOnTheQuery() {
    write("parquet", "d", "SELECT array(named_struct('a', '1', 'b', 'x')) AS l");
    Dataset<Row> data =
        spark
            .reader("error_mode", "null_field")
            .schema("l array<struct<a:long,b:long>>")
            .load(spark.path("d"));

    assertThat(rows(data.selectExpr("l[0].a")))
        .isEqualTo(rows(data.selectExpr("IF(l[0].b = 7, 0, l[0].a)")));
  }

  @Test
  void aCsvHeaderIsNeverNested() {
    spark.write("a.csv", "u.id,u.name\n1,ada\n");

    assertThat(
            columns(
                spark.load(
                    "a.csv", "mappings", "{\"properties\":{\"u.id\":{\"type\":\"integer\"}}}")))
        .isEqualTo("u.id int, u.name string");
  }

  @Test
  void objectsThatAreWideOnlyTogetherBecomeMaps() {
    for (int file = 0; file < 8; file++) {
      spark.write(
          "d/" + file + ".json", "{\"id\":%d,\"attrs\":{\"a%<d\":%<d,\"b%<d\":0}}".formatted(file));
    }

    assertThat(columns(spark.load("d", "schema_max_fields", "10")))
        .isEqualTo("id bigint, attrs map<string,bigint>");
    assertThat(spark.rows("SELECT id FROM t WHERE attrs.a5 = 5")).containsExactly("5");
    assertThat(rows(spark.load("d", "schema_max_fields", "10", "inspect", "warnings")))
        .singleElement()
        .asString()
        .contains("`attrs`");
  }

  @Test
  void flattenComesFromTheOptionOrElseFromTheSession() {
    spark.write("a.json", "{\"u\":{\"id\":1}}");
    assertThat(columns(spark.load("a.json", "flatten", "true"))).isEqualTo("u.id bigint");

    spark.session().conf().set("spark.esqlfed.flatten", "true");
    assertThat(columns(spark.load("a.json"))).isEqualTo("u.id bigint");
    assertThat(columns(spark.load("a.json", "flatten", "false"))).isEqualTo("u struct<id:bigint>");
  }

  @Test
  void aColumnOfTheFilesHidesTheMetadataColumnOfItsName() {
    spark.write("a.json", "{\"_metadata\":{\"file_name\":\"saved\"},\"_file\":{\"size\":-1}}");
    spark.load("a.json");

    assertThat(
            spark.rows(
                "SELECT _metadata.file_name, _file.size FROM t WHERE _metadata.file_name = 'saved' AND _file.size < 0"))
        .containsExactly("saved|-1");
  }

  @Test
  void aMissedFieldOfAParquetStructFailsOnlyAQueryThatWouldShowIt() {
    write("parquet", "d", "SELECT 1 AS n, named_struct('a', 1, 'b', 2) AS s");
    Dataset<Row> data = spark.load("d");
    write("parquet", "d", "SELECT 2 AS n, named_struct('a', 3, 'c', 4) AS s");
    rows(data.select("n"));

    assertThat(rows(data.select("s.a"))).containsExactlyInAnyOrder("1", "3");
    assertThat(failure(() -> rows(data.select("s")))).contains("s.c");
  }
}
