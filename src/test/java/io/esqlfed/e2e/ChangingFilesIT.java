package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests queries, caches and views over files that change while they are in use. */
class ChangingFilesIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @BeforeEach
  void writeFiles() {
    DuckParquet.write(spark, "p/day=1/a.parquet", "SELECT 1::BIGINT n");
    DuckParquet.write(spark, "p/day=10/a.parquet", "SELECT 10::BIGINT n");
    spark.session().conf().set("spark.sql.catalog.fed", "io.esqlfed.catalog.EsqlfedCatalog");
    spark.session().conf().set("spark.sql.catalog.fed.location", spark.path("catalog"));
  }

  @AfterEach
  void clearCache() {
    spark.session().catalog().clearCache();
  }

  @Test
  void theScansOfOneQueryAgreeOnTheFiles() {
    spark.load("p");
    DuckParquet.write(spark, "p/day=1/b.parquet", "SELECT 2::BIGINT n");

    String both = "SELECT n FROM t UNION ALL SELECT n FROM t WHERE day > 0";
    assertThat(spark.rows("SELECT count(*) FROM (" + both + ") GROUP BY n")).containsOnly("2");
    assertThat(spark.rows("SELECT n FROM t")).containsExactlyInAnyOrder("1", "2", "10");
  }

  @Test
  void aSubqueryAndASecondLoadSeeTheSameFilesToo() {
    Dataset<Row> before = spark.load("p");
    DuckParquet.write(spark, "p/day=1/b.parquet", "SELECT 2::BIGINT n");
    spark.load("p");
    before.createOrReplaceTempView("before");

    assertThat(spark.rows("SELECT sum(n) - (SELECT sum(n) FROM before WHERE day > 0) FROM t"))
        .containsExactly("0");
  }

  @Test
  void eachWriteOfOneDataFrameListsAgain() {
    Dataset<Row> data = spark.load("p");
    data.write().parquet(spark.path("first"));
    DuckParquet.write(spark, "p/day=1/b.parquet", "SELECT 2::BIGINT n");
    data.write().parquet(spark.path("second"));

    assertThat(numbers("second")).containsExactlyInAnyOrder("1", "2", "10");
  }

  @Test
  void anOverwriteOfWhatTheQueryReadsIsRefusedBeforeAnythingIsDeleted() {
    spark.load("p").count();
    Dataset<Row> day = spark.sql("SELECT n + 1 AS n FROM t WHERE day = 1");
    Dataset<Row> declared = spark.reader().schema("n bigint").load(spark.path("p"));

    assertThat(failure(() -> day.write().mode("overwrite").parquet(spark.path("p/day=1"))))
        .contains("Cannot overwrite", "day=1/a.parquet");
    assertThat(failure(() -> declared.write().mode("overwrite").parquet(spark.path("p"))))
        .contains("Cannot overwrite");
    String directory = "INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT n FROM t";
    assertThat(failure(() -> spark.sql(directory.formatted(spark.path("p/day=10")))))
        .contains("Cannot overwrite", "day=10/a.parquet");
    assertThat(numbers("p")).containsExactlyInAnyOrder("1", "10");
  }

  @Test
  void aTablesPartitionIsOverwrittenOnlyFromOtherPartitions() {
    spark.load("p");
    spark.sql(
        "CREATE TABLE overwritten (n bigint, day int) USING parquet PARTITIONED BY (day) LOCATION '%s'"
            .formatted(spark.path("p")));
    try {
      String insert =
          "INSERT OVERWRITE overwritten PARTITION (day = 1) SELECT n FROM t WHERE day = ";
      assertThat(failure(() -> spark.sql(insert + 1))).contains("Cannot overwrite");
      assertThat(numbers("p")).containsExactlyInAnyOrder("1", "10");

      spark.sql(insert + 10);
      assertThat(numbers("p")).containsExactly("10", "10");
    } finally {
      spark.sql("DROP TABLE overwritten");
    }
  }

  @Test
  void eachInsertOfOneStatementIsChecked() {
    spark.load("p/day=1");
    spark.sql(
        "CREATE TABLE own (n bigint) USING parquet LOCATION '%s'".formatted(spark.path("p/day=1")));
    spark.sql(
        "CREATE TABLE other (n bigint) USING parquet LOCATION '%s'".formatted(spark.path("o")));
    try {
      assertThat(
              failure(
                  () ->
                      spark.sql(
                          "FROM t INSERT OVERWRITE other SELECT n INSERT OVERWRITE own SELECT n")))
          .contains("Cannot overwrite");
      assertThat(numbers("p")).containsExactlyInAnyOrder("1", "10");
    } finally {
      spark.sql("DROP TABLE own");
      spark.sql("DROP TABLE other");
    }
  }

  @Test
  void rowsCachedFromLaterFilesDoNotServeALoadOfTheEarlierOnes() throws IOException {
    Dataset<Row> data = spark.load("p");
    data.count();
    DuckParquet.write(spark, "p/day=1/b.parquet", "SELECT 2::BIGINT n");
    assertThat(data.cache().count()).isEqualTo(3);

    Files.delete(spark.folder().resolve("p/day=1/b.parquet"));

    assertThat(spark.load("p").count()).isEqualTo(2);
  }

  @Test
  void writesThatDeleteNothingBeforeItIsReadGoAhead() {
    spark.load("p");
    Dataset<Row> other = spark.sql("SELECT n FROM t WHERE day = 10");
    other.write().mode("overwrite").parquet(spark.path("p/day=1"));
    other.write().mode("append").parquet(spark.path("p/day=10"));
    spark
        .sql("SELECT n + 1 AS n, day FROM t WHERE day = 1")
        .write()
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .partitionBy("day")
        .parquet(spark.path("p"));

    assertThat(numbers("p")).containsExactlyInAnyOrder("11", "10", "10");
  }

  @Test
  void cachedRowsServeANewLoadOnlyWhileTheFilesAreTheSame() {
    assertThat(spark.load("p").cache().count()).isEqualTo(2);
    assertThat(spark.load("p").storageLevel().useMemory()).isTrue();

    spark
        .sql("SELECT 7L n, 1 day")
        .write()
        .mode("overwrite")
        .partitionBy("day")
        .parquet(spark.path("p"));

    assertThat(rows(spark.load("p"))).containsExactly("7|1");
  }

  @Test
  void aChangeBeyondTheListedSampleIsNotHiddenByTheCache() {
    var reader = spark.reader("partition_sample_size", "1").schema("n bigint");
    assertThat(reader.load(spark.path("p")).cache().count()).isEqualTo(2);

    DuckParquet.write(spark, "p/day=10/b.parquet", "SELECT 2::BIGINT n");

    assertThat(rows(reader.load(spark.path("p"))))
        .containsExactlyInAnyOrder("1|1", "10|10", "2|10");
  }

  @Test
  void aCachedStoredDatasetAndACachedInspectionFollowTheFilesToo() {
    spark.sql("CREATE TABLE fed.default.p USING esqlfed LOCATION '" + spark.path("p") + "'");
    spark.sql("CACHE TABLE fed.default.p");
    assertThat(spark.load("p", "inspect", "files").cache().count()).isEqualTo(2);

    DuckParquet.write(spark, "p/day=1/b.parquet", "SELECT 2::BIGINT n");

    assertThat(spark.rows("SELECT n FROM fed.default.p")).containsExactlyInAnyOrder("1", "2", "10");
    assertThat(spark.load("p", "inspect", "files").count()).isEqualTo(3);
  }

  @Test
  void aViewIsNotMadeWhileItsDatasetCannotBeRead() throws IOException {
    spark.sql("CREATE TABLE fed.default.p USING esqlfed LOCATION '" + spark.path("p") + "'");
    String view = " VIEW over_p AS SELECT * FROM fed.default.p";

    Files.move(spark.folder().resolve("p"), spark.folder().resolve("away"));
    assertThat(failure(() -> spark.sql("CREATE TEMPORARY" + view))).contains(spark.path("p"));
    assertThat(failure(() -> spark.sql("CREATE" + view))).contains(spark.path("p"));

    Files.move(spark.folder().resolve("away"), spark.folder().resolve("p"));
    spark.sql("CREATE TEMPORARY" + view);
    assertThat(spark.rows("SELECT n FROM over_p")).containsExactlyInAnyOrder("1", "10");
  }

  private List<String> numbers(String folder) {
    return rows(spark.session().read().parquet(spark.path(folder)).select("n"));
  }
}
