package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @CsvSource({"600, n bigint", "604, n string", "all, n string"})
  void threeFilesEachGetAQuarterOfTheSample(String size, String schema) {
    spark.write("a.csv", "n\n1\n");
    spark.write("b.csv", "n\n1\n");
    spark.write("c.csv", "n\n" + "1\n".repeat(150) + "x\n");
    assertThat(columns(spark.load("*.csv", "schema_sample_size", size))).isEqualTo(schema);
  }

  @Test
  void aColumnTakesTheTypeThatLosesNothing() {
    spark.write(
        "a.csv",
        """
        flag,whole,real,day,local,zoned,zip,fine,none
        TRUE,1,1,2026-03-01,2026-03-01,2026-03-01 10:00:00,7,2026-03-01T10:00:00,
        false,null,NaN,,2026-03-01T10:00:00,2026-03-01T10:00:00+01:00,00742,2026-03-01T10:00:00.1234567,
        """);
    assertThat(columns(spark.load("a.csv")))
        .isEqualTo(
            "flag boolean, whole bigint, real double, day date, local timestamp_ntz,"
                + " zoned timestamp, zip string, fine string, none string");
    assertThat(rows(spark.load("a.csv", "inspect", "warnings")))
        .singleElement()
        .asString()
        .contains("fine");
  }

  @Test
  void samplingPassesOverMalformedRecordsOnlyInALenientMode() {
    spark.write("a.ndjson", "{\"n\":1}\n{\"n\":\n{\"n\":2.5}\n");
    assertThat(columns(spark.load("a.ndjson", "error_mode", "skip_row"))).isEqualTo("n double");
    assertThatThrownBy(() -> spark.load("a.ndjson")).hasMessageContainingAll("a.ndjson", "line 2");
  }

  @Test
  void aSmallDatasetIsInferredFromEveryRowUnlessTheSizeIsSet() {
    spark.write("a.csv", "n\n" + "1\n".repeat(50_000) + "2.5\n");
    assertThat(columns(spark.load("a.csv"))).isEqualTo("n double");
    assertThat(columns(spark.load("a.csv", "schema_sample_size", "40000"))).isEqualTo("n bigint");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.75", "007"})
  void pastTheSampleAColumnTakesOnlyWhatInferenceWouldHave(String value) {
    spark.write("a.csv", "n\n1\n" + value + "\n");
    assertThat(failure(() -> rows(spark.load("a.csv", "schema_sample_size", "1"))))
        .contains("a.csv", "line 3", value, "schema_sample_size");
  }

  @Test
  void aFileIsInspectedAgainOnlyWhenItsLengthOrTimeChanges() throws IOException {
    Path file = spark.write("a.csv", "n\n1\n");
    FileTime written = Files.getLastModifiedTime(file);
    assertThat(columns(loadThroughHadoop("a.csv"))).isEqualTo("n bigint");

    Files.setLastModifiedTime(spark.write("a.csv", "m\nx\n"), written);
    assertThat(columns(loadThroughHadoop("*.csv"))).isEqualTo("n bigint");
    assertThat(columns(loadThroughHadoop("a.csv", "trim_spaces", "true"))).isEqualTo("m string");

    Files.setLastModifiedTime(file, FileTime.fromMillis(written.toMillis() + 1000));
    assertThat(columns(loadThroughHadoop("a.csv"))).isEqualTo("m string");
  }

  @Test
  void aCacheOfNoSizeKeepsNothing() throws IOException {
    spark.session().conf().set("spark.esqlfed.cache_size", "0b");
    FileTime written = Files.getLastModifiedTime(spark.write("a.csv", "n\n1\n"));
    loadThroughHadoop("a.csv");
    Files.setLastModifiedTime(spark.write("a.csv", "m\nx\n"), written);
    assertThat(columns(loadThroughHadoop("a.csv"))).isEqualTo("m string");
  }

  /** Hadoop shows no ctime, so a change that keeps the length and time reveals what is cached. */
  private Dataset<Row> loadThroughHadoop(String name, String... options) {
    String table = spark.folder().getFileName().toString();
    String link = "fs.viewfs.mounttable." + table + ".link./data";
    spark.session().conf().set(link, spark.folder().toUri().toString());
    return spark.reader(options).load("viewfs://" + table + "/data/" + name);
  }

  @Test
  void ofManyFilesAThousandAreInspectedUnlessAResolutionIsSet() {
    for (int i = 0; i < 1100; i++) {
      spark.write(i + ".csv", "n\n" + i + "\n");
    }
    assertThat(rows(spark.load("*.csv", "inspect", "columns").select("files")))
        .containsExactly("1000");

    var context = spark.session().sparkContext();
    context.setJobGroup("inference", "", false);
    try {
      spark.load("*.csv", "schema_resolution", "union_by_name");
    } finally {
      context.clearJobGroup();
    }
    assertThat(
            rows(
                spark
                    .load("*.csv", "schema_resolution", "union_by_name", "inspect", "columns")
                    .select("files")))
        .containsExactly("1100");
    assertThat(context.statusTracker().getJobIdsForGroup("inference")).hasSize(1);

    spark.write("7.csv", "n\n\"never closed\n");
    assertThatThrownBy(() -> spark.load("*.csv", "schema_resolution", "strict"))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContaining("/7.csv");
  }
}
