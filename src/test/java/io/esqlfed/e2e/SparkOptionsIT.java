package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives the same options to Spark's own readers and to this one. */
class SparkOptionsIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private Dataset<Row> read(String source, String schema, String options, String path) {
    DataFrameReader reader = spark.session().read().format(source);
    for (String option : StringUtils.split(options, '&')) {
      reader =
          reader.option(
              StringUtils.substringBefore(option, "="),
              StringUtils.substringAfter(option, "=").replace("$", spark.folder().toString()));
    }
    return (schema.isEmpty() ? reader : reader.schema(schema)).load(spark.path(path));
  }

  private void assertReadsAsSparkDoes(String format, String schema, String options, String path) {
    Dataset<Row> expected = read(format, schema, options, path);
    Dataset<Row> actual = read("esqlfed", schema, options, path);

    assertThat(actual.columns()).isEqualTo(expected.columns());
    assertThat(rows(actual)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(expected));
  }

  static Stream<Arguments> textOptions() {
    return Stream.of(
        arguments("csv", "#1,a\n2,b\n", "", "header=false"),
        arguments("csv", "n,\n007,2026-03-01\n1.50,NA\n", "", "header=true&inferSchema=false"),
        arguments(
            "csv", "n;s\n1;a,b\n", "", "header=true&sep=;&inferSchema=true&samplingRatio=1.0"),
        arguments("csv", "n\ts\n1\t\"a\tb\"\n", "", "header=true&sep=\\t&mergeSchema=false"),
        arguments("csv", "s,t\n\"a \"\"b\"\"\",\"C:\\x\"\n", "", "header=true&escape=\""),
        arguments(
            "csv", "s,t,u\n\"a \\\"b\\\" \\\\\",\"C:\\x\\,\",D:\\y\n", "", "header=true&escape=\\"),
        arguments("csv", "s,t\n\"a,b\"\n", "", "header=true&quote="),
        arguments(
            "csv", "n,s\n1,a\nx,b\n3\n4,d,e\n", "n int, s string", "header=true&mode=PERMISSIVE"),
        arguments(
            "csv",
            "n,s\n1,a\nx,b\n3\n4,d,e\n",
            "n int, _corrupt_record string, s string",
            "header=true"),
        arguments(
            "csv",
            "1,a,b\n2,c\n3\n",
            "bad string, n int, s string",
            "header=false&columnNameOfCorruptRecord=bad"),
        arguments(
            "csv",
            "n,s\n1,a\nx,b\n",
            "n int, s string, bad string",
            "header=true&mode=DROPMALFORMED&columnNameOfCorruptRecord=bad"),
        arguments(
            "csv",
            "n,s\n1,a\n2\n",
            "",
            "header=true&inferSchema=true&mode=PERMISSIVE&columnNameOfCorruptRecord=bad"),
        arguments(
            "json",
            "{\"n\":1,\n{\"n\":\"x\",\"s\":\"a\"}\n{\"n\":3}\n7\n",
            "n int, s string, _corrupt_record string",
            ""),
        arguments(
            "json", "{\"n\":1}\n{oops\n", "n int", "mode=PERMISSIVE&columnNameOfCorruptRecord=bad"),
        arguments("json", "{\"n\":1}\n{oops\n", "", "columnNameOfCorruptRecord=unread"),
        arguments("json", "{\"n\":1}\n", "", "mode=PERMISSIVE"),
        arguments("json", "{\"n\":1}\n", "n int, _corrupt_record string", "mode=FAILFAST"),
        arguments(
            "csv",
            "n,s\n1,\"said \"hi\" ok\"\n2,\"Big\" Joe\n3,\"hello\n4,x\n",
            "n int, s string",
            "header=true&mode=PERMISSIVE"),
        arguments(
            "csv", "k,n\n1,\"5\n3,\"12\"3\n4,4\n", "k int, n int", "header=true&mode=PERMISSIVE"),
        arguments(
            "csv",
            "k,n,s\n1,2,a\n2,2.5\n3,4,c\n",
            "",
            "header=true&inferSchema=true&mode=PERMISSIVE"),
        arguments(
            "csv",
            "t\n01/02/2024\n12/25/2024\n",
            "",
            "header=true&inferSchema=true&dateFormat=dd/MM/yyyy&timestampFormat=MM/dd/yyyy"),
        arguments("csv", "s,t\n'a,b','c''d'\n", "", "header=true&quote='&escape='"),
        arguments("csv", "n,s\n1,\"a\nb\"\n", "n int, s string", "header=true&multiLine=true"),
        arguments(
            "csv",
            "n,s,t,u\n-,-,,\"\"\n1,a,b,c\n",
            "n int, s string, t string, u string",
            "header=true&nullValue=-"),
        arguments("csv", "s,t\n a , b \n", "", "header=true&ignoreLeadingWhiteSpace=true"),
        arguments("csv", "s,t\n a , b \n", "", "header=true&ignoreTrailingWhiteSpace=true"),
        arguments(
            "csv",
            "s,t\n a , b \n",
            "",
            "header=true&ignoreLeadingWhiteSpace=true&ignoreTrailingWhiteSpace=true"),
        arguments("csv", "s,t\n% no\na,b\n", "", "header=true&comment=%&charset=UTF-8"),
        arguments(
            "csv",
            "d,t\n2024-02-01,2024-02-01\n",
            "d date, t timestamp",
            "header=true&dateFormat=yyyy-dd-MM"),
        arguments(
            "csv",
            "d,t\n01/02/2026,01/02/2026\n",
            "d date, t timestamp",
            "header=true&dateFormat=dd/MM/yyyy&timestampFormat=MM/dd/yyyy"),
        arguments("csv", "s, t\na, b\n,\n", "s string, t string", "header=true"),
        arguments("json", "{bad\n{\"n\":1}\r\n", "n int", "mode=DROPMALFORMED&lineSep=\n"),
        arguments(
            "csv",
            "d,t\n01/02/2026,2026-03-01 10:00:00\n",
            "d date, t timestamp",
            "header=true&dateFormat=dd/MM/yyyy&timeZone=Asia/Kolkata"),
        arguments(
            "csv",
            "d,t\n2026-03-01,01.02.2026 10:00:00.5\n",
            "d date, t timestamp",
            "header=true&timestampFormat=dd.MM.yyyy HH:mm:ss.SSS"),
        arguments("csv", "n,m\n1,2\nx,3\n4\n", "n int, m int", "header=true&mode=DROPMALFORMED"),
        arguments(
            "json",
            "{\"a\":1.5,\"b\":[true],\"c\":{\"d\":\"2026-03-01\"}}",
            "",
            "primitivesAsString=true"),
        arguments(
            "json",
            "[{\"a\":1},\n{\"a\":2}]",
            "",
            "multiLine=true&encoding=UTF-8&header=true&inferSchema=false"),
        arguments(
            "json",
            "{\"t\":\"01/02/2026 10\"}\n{oops\n",
            "t timestamp",
            "timestampFormat=MM/dd/yyyy HH&mode=dropMalformed"));
  }

  @ParameterizedTest
  @MethodSource
  void textOptions(String format, String content, String schema, String options) {
    spark.write("d/a." + format, content);

    assertReadsAsSparkDoes(format, schema, options, "d");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t | recursiveFileLookup=true
      t/y=1 | basePath=$/t
      t/y=1 | basePath=$/t/y=1
      t | pathGlobFilter=a*.json
      t | modifiedAfter=2020-06-01T00:00:00
      t | modifiedBefore=2020-01-01T02:00:00
      t | modifiedAfter=2020-01-01T02:00:00&timeZone=Asia/Kolkata
      plain | recursiveFileLookup=false
      """)
  void fileOptions(String path, String options) throws IOException {
    Files.setLastModifiedTime(
        spark.write("t/y=1/m=1/a.json", "{\"n\":1}"),
        FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
    spark.write("t/y=1/m=2/b.json", "{\"n\":2}");
    spark.write("plain/a.json", "{\"n\":3}");
    spark.write("plain/old/a.json", "{\"n\":4}");

    assertReadsAsSparkDoes("json", "", options, path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mergeSchema=true",
        "mergeSchema=false",
        "sep=||&mode=PERMISSIVE&timeZone=Asia/Kolkata"
      })
  void parquetOptions(String options) {
    spark
        .sql("SELECT 1 AS a, TIMESTAMP_NTZ'2026-03-01 10:00:00' AS t")
        .write()
        .parquet(spark.path("d/k=1"));
    spark
        .sql(options.startsWith("merge") ? "SELECT 2 AS a, 3 AS b" : "SELECT 2 AS a")
        .write()
        .parquet(spark.path("d/k=2"));

    assertReadsAsSparkDoes("parquet", "", options, "d");
  }

  @Test
  void withoutMergingAColumnOfAnotherTypeFailsAndIsNotNulled() {
    spark.sql("SELECT 1 AS a").write().parquet(spark.path("d/k=1"));
    spark.sql("SELECT 5000000000 AS a").write().parquet(spark.path("d/k=2"));

    assertThat(failure(() -> rows(spark.load("d", "mergeSchema", "false"))))
        .contains("5000000000", "union_by_name");
  }

  @Test
  void everyBadOptionIsReportedAtOnceInAnExceptionThatPySparkShortens() {
    assertThatThrownBy(
            () ->
                spark.load(
                    "a.csv",
                    "heder",
                    "true",
                    "badRecordsPath",
                    "bad",
                    "sep",
                    "||",
                    "timestampFormat",
                    "nonsense",
                    "max_errors",
                    "-1",
                    "flavour",
                    "x"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "6 options",
            "Did you mean 'header'",
            "corrupt_record_column",
            "from_csv",
            "timestampFormat is not",
            "max_errors must be")
        .hasMessageNotContaining("'flavour'. Did");
  }

  @Test
  void twoOptionsForOneSettingMustAgree() {
    spark.write("a.csv", "a;b\n1;2\n");

    assertThat(rows(spark.load("a.csv", "sep", ";", "delimiter", ";"))).containsExactly("1|2");
    assertThat(failure(() -> spark.load("a.csv", "sep", ";", "delimiter", ",")))
        .contains("sep", "delimiter");
  }

  @Test
  void aLineSeparatorIsRefusedWhereItCouldChangeTheRows() {
    assertThat(failure(() -> spark.load("a.csv", "lineSep", "\n"))).contains("lineSep", "from_csv");
  }

  @Test
  void sepReadsQuotesInAFileNamedTsv() {
    spark.write("a.tsv", "1\t\"x\"\n");

    assertReadsAsSparkDoes("csv", "n int, s string", "sep=\t&header=false", "a.tsv");
  }

  @Test
  void partitionKeysComeLastUnderASchema() {
    spark.write("d/j=2/k=1/a.csv", "a\n5\n");

    assertReadsAsSparkDoes("csv", "k int, a int, j int", "header=true", "d");
  }

  @Test
  void aRowThatSparkWroteMayEqualTheHeader() {
    spark
        .sql("SELECT explode(array('x', 'b')) AS b")
        .write()
        .option("header", true)
        .csv(spark.path("d"));

    assertThat(rows(spark.load("d", "header", "true"))).containsExactly("x", "b");
  }

  @Test
  void theFilesNameAndMetadataAreSparks() {
    spark.sql("SELECT id FROM range(0, 6, 1, 2)").write().parquet(spark.path("d/k=a b%25é"));
    String[] fields = {
      "id",
      "input_file_name()",
      "_metadata.file_path",
      "_metadata.file_name",
      "_metadata.file_size",
      "_metadata.file_modification_time",
      "_metadata.row_index"
    };

    assertThat(rows(spark.load("d").where("id <> 1").selectExpr(fields)))
        .hasSize(5)
        .containsExactlyInAnyOrderElementsOf(
            rows(read("parquet", "", "", "d").where("id <> 1").selectExpr(fields)));
  }

  @Test
  void aFilterOnMetadataPrunesFiles() {
    spark.write("d/a.csv", "n\n1\n");
    spark.write("d/b.csv", "n\n2\n");
    Dataset<Row> query = spark.load("d").where("_metadata.file_name = 'b.csv'");

    assertThat(rows(query)).containsExactly("2");
    assertThat(SparkExtension.metrics(query)).containsEntry("files_pruned", 1L);
  }

  @Test
  void anEmptyFolderHasNoRowsOnlyUnderADeclaredSchema() throws IOException {
    Files.createDirectory(spark.folder().resolve("empty"));
    spark.write("done/_SUCCESS", "");

    for (String folder : List.of("empty", "empty/", "done")) {
      assertThat(read("esqlfed", "s struct<n:int>", "header=true", folder).count()).isZero();
      assertThat(failure(() -> spark.load(folder))).contains("No files match");
    }
    assertThat(failure(() -> read("esqlfed", "n int", "", "absent/"))).contains("absent");
    assertThat(failure(() -> read("esqlfed", "n int", "", "empty/*.csv")))
        .contains("No files match");
  }

  @Test
  void textHasOneColumnOfAnyDeclaredName() {
    spark.write("d/k=1/a.csv", "a,\"b\n\n# c\r\nd");

    assertThat(rows(spark.load("d", "format", "text"))).isEqualTo(rows(read("text", "", "", "d")));
    assertThat(columns(read("esqlfed", "line string", "format=text", "d")))
        .isEqualTo("line string, k int");
    assertThat(rows(read("esqlfed", "line string", "format=text", "d").select("line")))
        .hasSize(4)
        .contains("# c");
  }

  @Test
  void parquetWithNoExtensionIsKnownByItsFirstBytes() throws IOException {
    spark.sql("SELECT 1 AS n").write().parquet(spark.path("written"));
    try (Stream<Path> files = Files.list(spark.folder().resolve("written"))) {
      byte[] content =
          Files.readAllBytes(
              files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow());
      spark.write("d/20260301_101500_00007_abcde_bucket-00000", content);
      spark.write("d/20260301_101500_00007_abcde_bucket-00001", content);
    }

    assertThat(rows(spark.load("d"))).containsExactly("1", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "csv", "json", "parquet", "text"})
  void orcIsRefusedByNameWhateverTheFormat(String format) throws IOException {
    spark.sql("SELECT 1 AS n").write().orc(spark.path("named"));
    try (Stream<Path> files = Files.list(spark.folder().resolve("named"))) {
      spark.write(
          "bare/000000_0",
          Files.readAllBytes(
              files.filter(file -> file.toString().endsWith(".orc")).findFirst().orElseThrow()));
    }

    for (String folder : List.of("named", "bare")) {
      assertThat(
              failure(() -> rows(spark.load(folder, "format", format, "error_mode", "skip_row"))))
          .contains("ORC");
    }
  }

  @Test
  void conflictsAndBadMappingsAreReportedWithTheOtherBadOptions() {
    spark.write("a.csv", "n\n1\n");

    assertThat(
            failure(
                () ->
                    spark.load(
                        "a.csv",
                        "heder",
                        "true",
                        "mappings",
                        "{",
                        "max_errors",
                        "1",
                        "records_path",
                        "a")))
        .contains(
            "4 options are wrong",
            "heder",
            "mappings is not valid JSON",
            "max_errors cannot",
            "no use for records_path");
    assertThat(failure(() -> spark.load("a.csv", "mode", "DROPMALFORMD", "max_errors", "1")))
        .contains("DROPMALFORMD")
        .doesNotContain("max_errors");
  }

  @Test
  void samplingRatioIsTheLeastShareOfAFileThatInferenceReads() {
    spark.write("a.csv", "n\n" + "1\n".repeat(40_000) + "x\n" + "1\n".repeat(60_000));

    assertThat(columns(spark.load("a.csv", "schema_sample_size", "10", "samplingRatio", "0.3")))
        .isEqualTo("n bigint");
    assertThat(columns(spark.load("a.csv", "schema_sample_size", "10", "samplingRatio", "0.5")))
        .isEqualTo("n string");
  }

  @Test
  void withoutMultiLineAnOpenRecordCostsOnlyItsLine() {
    spark.write("a.csv", "n,s\n1,\"a\n2,b\n3,c\"\n");
    spark.write("a.json", "{\"n\":1,\n{\"n\":2}\n");
    spark.write("array.json", "[{\"n\":1},{\"n\":2}]\n");
    String[] options = {"multiLine", "false", "mode", "DROPMALFORMED", "header", "true"};

    assertThat(rows(spark.load("a.csv", options))).containsExactly("2|b", "3|c\"");
    assertThat(rows(spark.load("a.json", options))).containsExactly("2");
    assertThat(rows(spark.load("array.json", options))).containsExactly("1", "2");
  }
}
