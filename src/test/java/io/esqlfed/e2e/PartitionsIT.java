package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsIT {
  private static final String N =
      "{\"dynamic\": false, \"properties\": {\"n\": {\"type\": \"long\"}}}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void keysAreTypedColumnsAfterTheFilesOwn() {
    spark.write("m=03/dt=2026-03-01/ok=true/v=1.5/shop=007/a.csv", "n\n1\n");
    spark.write("m=__HIVE_DEFAULT_PARTITION__/shop=caf%C3%A9/a.csv", "n\n2\n");

    Dataset<Row> data = spark.load("");

    assertThat(columns(data))
        .isEqualTo("n bigint, m int, dt date, ok boolean, v double, shop string");
    assertThat(rows(data))
        .containsExactly("1|3|2026-03-01|true|1.5|007", "2|null|null|null|null|café");
  }

  @Test
  void aFolderNamedNullIsNullAmongTypedKeysAndTextAmongOthers() {
    spark.write("k=9/s=a/a.csv", "n\n1\n");
    spark.write("k=10/s=NULL/a.csv", "n\n2\n");
    spark.write("k=NULL/s=b/a.csv", "n\n3\n");
    spark.write("k=null/s=null/a.csv", "n\n4\n");

    Dataset<Row> data = spark.load("", "mappings", N);

    assertThat(columns(data)).isEqualTo("n bigint, k int, s string");
    assertThat(rows(data.selectExpr("max(k)", "count(k)", "count(s)"))).containsExactly("10|2|4");
    assertThat(rows(data.where("s = 'NULL'"))).containsExactly("2|10|NULL");
    Dataset<Row> nulls = data.where("k IS NULL").select("n");
    assertThat(rows(nulls)).containsExactlyInAnyOrder("3", "4");
    assertThat(metrics(nulls)).containsEntry("files_read", 2L);
    assertThat(rows(data.where("k <> 9").select("n"))).containsExactly("2");
  }

  @Test
  void aDeclaredKeysTypeDecidesWhetherAFolderNamedNullIsNull() {
    spark.write("d=NULL/s=NULL/a.csv", "n\n1\n");
    spark.write("d=2026-03-01/s=7/a.csv", "n\n2\n");

    Dataset<Row> data = spark.reader().schema("n long, d date, s string").load(spark.path(""));

    assertThat(rows(data.where("d IS NULL"))).containsExactly("1|null|NULL");
    assertThat(rows(data.where("d > '2026-01-01'"))).containsExactly("2|2026-03-01|7");
  }

  @Test
  void aFolderNamedNullFillsAFileColumnWithNullUnlessBothAreText() {
    spark.write("a=1/b=1/c=x/d=x/1.csv", "n,a,b,c,d\n1,1,x,1,x\n");
    spark.write("a=NULL/b=NULL/c=NULL/d=NULL/2.csv", "n\n2\n");

    Dataset<Row> data = spark.load("");

    assertThat(rows(data.where("n = 2").selectExpr("a IS NULL", "b IS NULL", "c IS NULL", "d")))
        .containsExactly("true|true|true|NULL");
  }

  /** Spark's own evaluation, over rows that it already holds, is the reference. */
  @Test
  void filtersOnKeysGiveSparksResultAndOpenNoOtherFile() {
    List<String> folders =
        List.of(
            "k=1/s=a", "k=2/s=ab", "k=02/s=b", "k=3", "s=a", "k=__HIVE_DEFAULT_PARTITION__/s=%25");
    for (int i = 0; i < folders.size(); i++) {
      spark.write(folders.get(i) + "/a.csv", "n\n" + i + "\n");
    }
    Dataset<Row> data = spark.load("**", "mappings", N);
    Dataset<Row> held = spark.session().createDataFrame(data.collectAsList(), data.schema());

    for (String filter :
        List.of(
            "k = 2",
            "k <> 2",
            "NOT (k > 1 AND s = 'ab')",
            "k IS NULL OR s LIKE 'a%'",
            "s NOT LIKE 'a%'",
            "k NOT IN (1, 3)",
            "k IN (1, NULL)",
            "NOT (k <=> 2)",
            "k BETWEEN 2 AND 3 AND s IS NOT NULL")) {
      Dataset<Row> pruned = data.where(filter);
      List<String> expected = rows(held.where(filter));

      assertThat(rows(pruned)).as(filter).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(metrics(pruned)).as(filter).containsEntry("files_read", (long) expected.size());
    }
  }

  @Test
  void aFolderFillsTheColumnOfItsNameOnlyWhereTheFileLacksIt() {
    spark.write("year=2025/a.csv", "n,year\n1,1815\n");
    spark.write("year=2026/a.csv", "n\n2\n");
    spark.load("**");

    assertThat(spark.rows("SELECT n, year, `_partition.year` FROM t"))
        .containsExactly("1|1815|2025", "2|2026|2026");
    assertThat(spark.rows("SELECT n FROM t WHERE year = 2026")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDeclaredKeyHasItsDeclaredTypeUnlessAFileHasThatColumn(boolean dynamic) {
    String mappings =
        "{\"dynamic\": "
            + dynamic
            + ", \"properties\": {\"n\": {\"type\": \"long\"}, \"m\": {\"type\": \"keyword\"}}}";
    spark.write("m=03/a.csv", "n\n1\n");

    assertThat(rows(spark.load("**", "mappings", mappings).where("m = '03'")))
        .containsExactly("1|03");

    spark.write("m=04/a.csv", "n,m\n2,x\n");
    assertThat(failure(() -> spark.load("**", "mappings", mappings).collect()))
        .contains("m=04/a.csv", "path");
  }

  @Test
  void fileMetadataIsHiddenUntilSelectedAndPrunes() throws IOException {
    Files.setLastModifiedTime(
        spark.write("d/a.csv", "n\n1\n"), FileTime.from(Instant.parse("2026-03-01T10:00:00Z")));
    spark.write("d/b.csv", "n\n\"never closed\n");
    Dataset<Row> data = spark.reader("mappings", N).load(spark.path("d"));

    assertThat(columns(data)).isEqualTo("n bigint");
    assertThat(rows(data.where("_file.size < 5").select("n", "_file.*")))
        .containsExactly(
            String.join(
                "|",
                "1",
                spark.path("d/a.csv"),
                "a.csv",
                spark.path("d"),
                "4",
                "2026-03-01T10:00:00Z"));
  }

  @Test
  void aSpecSkipsFoldersByAnInferredColumnAndRowsAreStillFiltered() {
    spark.write("year=2024/month=10/a.csv", "t\n2024-10-31 23:00:00\n");
    spark.write("year=2024/month=11/a.csv", "t\n2024-11-01 00:00:00\n2024-11-20 00:00:00\n");
    spark.write("year=2025/month=02/a.csv", "t\n2025-02-03 00:00:00\n");

    Dataset<Row> late =
        spark.load("**", "partition_spec", "year(t), month(t)").where("t >= '2024-11-10'");

    assertThat(rows(late)).containsExactly("2024-11-20T00:00|2024|11", "2025-02-03T00:00|2025|2");
    assertThat(metrics(late)).containsEntry("files_read", 2L);
  }
}
