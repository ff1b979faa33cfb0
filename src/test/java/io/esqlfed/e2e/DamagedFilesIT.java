package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFilesIT {
  private static final int ROWS = 200_000;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static String numbers(String header, String row, int rows) {
    return header
        + IntStream.range(0, rows)
            .mapToObj(row::formatted)
            .collect(Collectors.joining("\n", "", "\n"));
  }

  @ParameterizedTest
  @CsvSource({"csv, 2000", "csv, 200000", "json, 2000", "json, 200000"})
  void aTruncatedFileGivesItsWholeRowsUpToTheCutAndNoOthers(String format, int rows)
      throws IOException {
    byte[] whole =
        gzip(
            format.equals("csv")
                ? numbers("n,s\n", "%d,text", rows)
                : numbers("", "{\"n\":%d,\"s\":\"text\"}", rows));
    spark.write("a." + format + ".gz", Arrays.copyOf(whole, whole.length / 2));
    Dataset<Row> totals =
        spark
            .load("*.gz", "ignoreCorruptFiles", "true")
            .selectExpr("count(*)", "max(n) + 1", "count_if(s = 'text')");

    List<String> warnings = LoggedWarnings.during(totals::collect);

    Row row = totals.collectAsList().get(0);
    assertThat(row.getLong(0))
        .isEqualTo(row.getLong(1))
        .isEqualTo(row.getLong(2))
        .isBetween(rows * 2L / 5, rows * 3L / 5);
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("a." + format + ".gz", "truncated", "left out");
    assertThat(metrics(totals)).containsEntry("damaged_files", 1L);
    assertThat(failure(() -> spark.load("*.gz").count())).contains("truncated", "damaged_files");
  }

  @ParameterizedTest
  @ValueSource(ints = {-4, 10})
  void aTinyFileThatIsCutOrPaddedAfterItsTextGivesEveryRow(int moreBytes) throws IOException {
    byte[] whole = gzip(numbers("n\n", "%d", 5));
    spark.write("a.csv.gz", Arrays.copyOf(whole, whole.length + moreBytes));

    assertThat(spark.load("a.csv.gz", "damaged_files", "skip").count()).isEqualTo(5);
    assertThat(failure(() -> spark.load("a.csv.gz").count())).contains("truncated");
  }

  @Test
  void aTruncatedZstdFileGivesItsWholeBlocks() {
    byte[] whole = Zstd.compress(numbers("n,s\n", "%d,text", 40_000).getBytes(UTF_8));
    spark.write("a.csv.zst", Arrays.copyOf(whole, whole.length - 3));

    assertThat(spark.load("a.csv.zst", "damaged_files", "skip").count())
        .isBetween(30_000L, 39_999L);
  }

  @Test
  void textThatDamageGarblesIsDamageButABadRowInASoundFileIsNot() throws IOException {
    String text = numbers("n,s\n0,a\n1,b\nbroken\n", "%d,text", ROWS);
    byte[] wrongChecksum = gzip(text);
    wrongChecksum[wrongChecksum.length - 6]++;
    spark.write("a.csv.gz", wrongChecksum);
    spark.write("b.csv.gz", gzip(text));

    assertThat(LoggedWarnings.during(() -> spark.load("a.csv.gz", "damaged_files", "skip").count()))
        .singleElement()
        .asString()
        .contains("damaged", "left out");
    assertThat(failure(() -> spark.load("b.csv.gz", "damaged_files", "skip").count()))
        .contains("line 4");
  }

  @Test
  void theRowsAboveAnOpenQuoteOrABrokenDocumentAreKeptAndSoAreLaterFiles() {
    spark.write("a.csv", "n,s\n1,a\n2,\"b\n3,c\n");
    spark.write("b.csv", new byte[100]);
    spark.write("c.csv.gz", "n,s\n8,plain\n");
    spark.write("d.csv", "n,s\n4,d\n");
    spark.write("a.json", "[\n{\"n\":1},\n{\"n\":");

    assertThat(rows(spark.load("*.csv*", "damaged_files", "skip"))).containsExactly("1|a", "4|d");
    assertThat(rows(spark.load("a.json", "damaged_files", "skip"))).containsExactly("1");
  }

  @Test
  void parquetWithoutAFooterOrWithABadPageIsPassedOver() throws IOException {
    DuckParquet.write(spark, "c.parquet", "SELECT -range - 1 n FROM range(" + ROWS + ")");
    byte[] whole = Files.readAllBytes(spark.folder().resolve("c.parquet"));
    spark.write("a.parquet", Arrays.copyOf(whole, 1000));
    Arrays.fill(whole, 4, 40, (byte) 0xff);
    spark.write("b.parquet", whole);
    Dataset<Row> data = spark.load("*.parquet", "damaged_files", "skip");

    assertThat(rows(data.selectExpr("count(n)", "min(n)"))).containsExactly(ROWS + "|" + -ROWS);
    assertThat(rows(spark.load("*.parquet", "inspect", "rejects").selectExpr("_file.name")))
        .containsExactly("a.parquet", "b.parquet");
  }

  @Test
  void theSessionsSettingIsObeyedUnlessAnOptionOverridesIt() {
    spark.write("a.csv", "n,s\n1,a\n2,\"b\n");
    spark.session().conf().set("spark.sql.files.ignoreCorruptFiles", true);

    assertThat(rows(spark.load("a.csv"))).containsExactly("1|a");
    assertThat(failure(() -> spark.load("a.csv", "damaged_files", "fail").count()))
        .contains("never closed");
  }

  @Test
  void aFileThatIsUnsupportedPastALimitOrInAnotherEncodingIsNotDamaged() {
    spark.write("a.json", "[".repeat(200) + "\n");
    spark.write("b.csv", "ORC\0\1\2");
    spark.write("c.csv", "n,café\n1,a\n".getBytes(ISO_8859_1));

    assertThat(failure(() -> spark.load("a.json", "damaged_files", "skip").count()))
        .contains("max_nesting_depth");
    assertThat(failure(() -> spark.load("b.csv", "damaged_files", "skip").count()))
        .contains("an ORC file");
    assertThat(failure(() -> spark.load("c.csv", "damaged_files", "skip").count()))
        .contains("Set encoding");
  }

  @Test
  void rejectsGoesOnPastDamageAndOpensOnlyTheFilesThatItsFilterLeaves() {
    spark.write("k=1/a.csv", "n,s\n1,a\n2,\"b\n");
    spark.write("k=2/b.csv", "n,s\n1,a\n2,b\n3\n4,d\n");
    spark.write("k=2/c.csv", "n,s\n1,a\n2,b\n5\n4,d\n");
    Dataset<Row> rejects = spark.load("", "inspect", "rejects");
    Dataset<Row> filtered =
        rejects.where("k = 2 AND _file.name = 'c.csv'").select("raw", "k", "_file.name");

    assertThat(rows(rejects.selectExpr("k", "line", "contains(reason, 'never closed')")))
        .containsExactly("1|null|true", "2|4|false", "2|4|false");
    assertThat(rows(filtered)).containsExactly("5|2|c.csv");
    assertThat(metrics(filtered)).containsEntry("files_read", 1L);
  }
}
