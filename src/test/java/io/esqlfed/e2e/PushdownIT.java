package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.spark.DatasetAccess;
import io.esqlfed.spark.DatasetTable;
import io.esqlfed.storage.local.LocalStorage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  /** Spark exposes {@code _file} on this DataFrame, but not through its view {@code t}. */
  private Dataset<Row> data;

  @BeforeEach
  void writeFiles() {
    spark.write("a.day=1/a.csv", "x,s\n-0.0,ab\nNaN,B\n");
    spark.write("a.day=2/b.csv", "x,s\n2.5,\n,abc\n");
    spark.write("a.day=__HIVE_DEFAULT_PARTITION__/c.csv", "x,s\n0.0,b\n");
    data = spark.load("**/*.csv");
  }

  @Test
  void explainShowsColumnsFiltersAndTheLimit() {
    assertThat(plan(data.where("x > 1"))).contains("PushedFilters: [x IS NOT NULL, x > 1");
    assertThat(plan(data.where("`a.day` = 1 AND _file.size > 0").select("s").limit(3)))
        .contains("`a.day` = 1", "_file.size > 0", "PushedLimit: 3")
        .doesNotContain("x#", "Filter (");
  }

  @Test
  void aPushedFilterGivesTheRowsThatSparkAloneWould() {

    Dataset<Row> plain = spark.session().createDataFrame(data.collectAsList(), data.schema());
    for (String filter :
        List.of(
            "x = 0",
            "x > 100",
            "x IN (-0.0D, double('NaN'))",
            "NOT (x < 1 OR s LIKE 'a%')",
            "NOT (s <=> 'ab')",
            "NOT (`a.day` <=> 1)",
            "`a.day` NOT IN (1, 3)",
            "`a.day` NOT IN (1, NULL)",
            "`a.day` = 2 OR x = 0",
            "NOT (`a.day` = 1 AND length(s) = 2)")) {
      assertThat(rows(data.where(filter)))
          .as(filter)
          .containsExactlyInAnyOrderElementsOf(rows(plain.where(filter)));
    }
  }

  @Test
  void aPredicateThatSparkCannotPrintIsPushedAndShown() {
    spark.write("k.tsv", "k\tn\na\t1\nz\t2\nb\t3\nz\t1\n");
    spark.load("k.tsv");
    for (String test :
        List.of("contains('abc', k)", "startswith('abc', k)", "endswith('cba', k)")) {
      Dataset<Row> query = spark.sql("SELECT n FROM t WHERE (" + test + " AND n = 1) OR n = 2");
      assertThat(rows(query)).containsExactly("1", "2");
      assertThat(plan(query)).contains("PushedFilters: [(n = 1 OR n = 2)]");
    }
  }

  @Test
  void aRuntimeFilterGoesToTheBatchOfItsOwnThread() {
    var scan =
        (SupportsRuntimeV2Filtering)
            new DatasetTable(
                    "t",
                    new DatasetAccess(
                        DatasetDefinition.of(Map.of("resource", spark.path("**/*.csv"))),
                        () -> LocalStorage.INSTANCE,
                        spark.session(),
                        null))
                .newScanBuilder(CaseInsensitiveStringMap.empty())
                .build();
    Expression[] noSuchDay = {Expressions.column("`a.day`")};

    scan.filter(new Predicate[] {new Predicate("IN", noSuchDay)});
    Batch ofAnotherThread = CompletableFuture.supplyAsync(scan::toBatch).join();

    assertThat(ofAnotherThread.planInputPartitions()).isNotEmpty();
    assertThat(scan.toBatch().planInputPartitions()).isEmpty();
    assertThat(scan.toBatch().planInputPartitions()).isNotEmpty();
  }

  @Test
  void aComparisonUnderACollationIsLeftToSpark() {
    assumeFalse(spark.session().version().startsWith("3."), "needs Spark 4");
    assertThat(spark.rows("SELECT s FROM t WHERE s = 'b' COLLATE UTF8_LCASE"))
        .containsExactlyInAnyOrder("B", "b");
    assertThat(rows(data.where("_file.name = 'C.CSV' COLLATE UTF8_LCASE").select("s")))
        .containsExactly("b");
  }

  @Test
  void aFilterOnTheFileDropsFilesUnopened() {
    Dataset<Row> query = data.where("_file.name = 'c.csv'").select("_file.size", "s");
    assertThat(rows(query)).containsExactly("10|b");
    assertThat(metrics(query))
        .containsEntry("files_read", 1L)
        .containsEntry("files_pruned", 2L)
        .containsEntry("bytes_pruned", 32L);
  }

  @Test
  void aFileColumnTakesTheMetadataColumnsNames() {
    spark.write("own/a.ndjson", "{\"_file\":\"mine\"}\n");
    assertThat(rows(spark.load("own/a.ndjson").where("_file = 'mine'"))).containsExactly("mine");
    spark.write("own/b.ndjson", "{\"_file\":{\"name\":\"mine\"}}\n");
    assertThat(
            rows(
                spark
                    .load("own/b.ndjson", "flatten", "true")
                    .where("`_file.name` = 'mine' AND _file.name = 'b.ndjson'")))
        .containsExactly("mine");
  }

  @Test
  void aJoinsRuntimeFilterPrunesFiles() {
    spark.write("days.tsv", "day\tkind\n1\twork\n2\trest\n");
    spark
        .reader()
        .schema("day int, kind string")
        .load(spark.path("days.tsv"))
        .createOrReplaceTempView("d");
    Dataset<Row> query =
        spark.sql(
            "SELECT /*+ BROADCAST(d) */ s FROM t JOIN d ON `a.day` = day WHERE kind = 'rest'");
    assertThat(rows(query)).containsExactlyInAnyOrder("null", "abc");

    // The join reads one of the three files, and the file of its other side.
    assertThat(metrics(query)).containsEntry("files_read", 2L).containsEntry("files_pruned", 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kind = 'rest'", "snapshot = 2"})
  void aFilterThatTheScanAnswersStillLetsSparkPruneTheOtherSideOfAJoin(String filter) {
    spark.write("days/snapshot=1/a.csv", "day,kind\n1,work\n");
    spark.write("days/snapshot=2/a.csv", "day,kind\n2,rest\n");
    spark
        .reader()
        .schema("day int, kind string")
        .load(spark.path("days"))
        .createOrReplaceTempView("d");
    spark
        .sql("SELECT id, int(id % 3) p FROM range(9)")
        .write()
        .partitionBy("p")
        .parquet(spark.path("facts"));
    spark.session().read().parquet(spark.path("facts")).createOrReplaceTempView("facts");
    Dataset<Row> query =
        spark.sql(
            "SELECT /*+ BROADCAST(d) */ sum(id) FROM facts JOIN d ON p = day WHERE " + filter);
    assertThat(rows(query)).containsExactly("15");
    assertThat(plan(query)).contains("dynamicpruning");
  }

  @Test
  void scansThatDifferOnlyInAnAnsweredFilterAreNotMistakenForOne() {
    String group = "SELECT s FROM t WHERE `a.day` = %d GROUP BY s";
    assertThat(spark.rows(group.formatted(1) + " UNION ALL " + group.formatted(2)))
        .containsExactlyInAnyOrder("ab", "B", "null", "abc");
  }

  @Test
  void aSmallDatasetIsBroadcastAndALargerOneIsNot() {
    String join = "SELECT * FROM t a JOIN t b USING (s)";
    assertThat(plan(spark.sql(join))).contains("BroadcastHashJoin");
    spark.session().conf().set("spark.sql.autoBroadcastJoinThreshold", "40");
    assertThat(plan(spark.sql(join))).doesNotContain("BroadcastHashJoin");
  }

  @Test
  void aLimitStopsTheReader() {
    spark.write("long.csv", "n\n" + "1\n".repeat(20_000));
    Dataset<Row> query = spark.load("long.csv").limit(5);
    assertThat(rows(query)).hasSize(5);
    assertThat(metrics(query)).containsEntry("rows_read", 5L);
  }

  private static String plan(Dataset<Row> query) {
    return query.queryExecution().executedPlan().toString();
  }
}
