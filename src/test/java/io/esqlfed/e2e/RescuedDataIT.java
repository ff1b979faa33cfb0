package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the columns that keep what the typed ones cannot. */
class RescuedDataIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private Dataset<Row> rescued(String file, String schema, String... options) {
    return spark
        .reader(options)
        .option("rescued_column", "r")
        .schema(schema)
        .load(spark.path(file));
  }

  private void writeJson(String file, String... lines) {
    spark.write(file, String.join("\n", lines).replace('\'', '"'));
  }

  private static List<String> quoted(Dataset<Row> data) {
    return rows(data).stream().map(row -> row.replace('"', '\'')).toList();
  }

  @Test
  void jsonKeepsUnknownFieldsAndBadValuesNestedAsTheyWere() {
    writeJson(
        "a.json",
        "{'n':1,'u':{'id':2},'none':null}",
        "{'n':'many','u':{'id':'x','new':[1,{'k':null}]},'o':{'a':1.50,'b':null}}",
        "{'u':7,'u.id':3}");

    assertThat(quoted(rescued("a.json", "n int, u struct<id:int>")))
        .containsExactly(
            "1|[2]|null",
            "null|[null]|{'n':'many','o':{'a':1.50,'b':null},'u':{'id':'x','new':[1,{'k':null}]}}",
            "null|null|{'u':7,'u.id':3}");
  }

  @Test
  void anArrayIsRescuedWholeAndIsNullOnlyIfAValueInItIsBad() {
    writeJson("a.json", "{'l':[{'k':1},{'k':'x'}]}", "{'l':[{'k':1,'new':2}]}", "{'l':[{'k':3}]}");
    Dataset<Row> data = rescued("a.json", "l array<struct<k:int>>");

    assertThat(quoted(data.selectExpr("l[0].k", "r")))
        .containsExactly("null|{'l':[{'k':1},{'k':'x'}]}", "1|{'l':[{'k':1,'new':2}]}", "3|null");
    assertThat(rows(data.selectExpr("l[0].k"))).containsExactly("null", "1", "3");
  }

  @Test
  void csvKeepsARenamedColumnARepeatedNameAndSurplusFields() {
    spark.write("a.csv", "n,total,x,x\nmany,5,a,b\n2,,,\n");
    spark.write("b.csv", "1,a\n2,\n");

    assertThat(quoted(rescued("a.csv", "n int, amount int")))
        .containsExactly("null|null|{'n':'many','total':'5','x':'a','x_2':'b'}", "2|null|null");
    assertThat(quoted(rescued("b.csv", "n int", "header_row", "false")))
        .containsExactly("1|{'col1':'a'}", "2|null");
  }

  @Test
  void parquetKeepsUnknownFieldsAtAnyDepthAndValuesThatDoNotFit() {
    DuckParquet.write(
        spark,
        "a.parquet",
        "FROM (VALUES (1, {'a': 1, 'b': NULL}, [{'k': 1, 'z': NULL}], NULL), (9999999999, {'a': 2, 'b': 'x'}, [{'k': 2, 'z': 1}], DATE '2026-01-02')) t(n, u, l, d)");

    assertThat(
            quoted(
                rescued("a.parquet", "n int, u struct<a:int>, l array<struct<k:int>>")
                    .selectExpr("n", "u.a", "l[0].k", "r")))
        .containsExactly(
            "1|1|1|null",
            "null|2|2|{'d':'2026-01-02','l':[{'k':2,'z':1}],'n':9999999999,'u':{'b':'x'}}");
  }

  @Test
  void aRescuedRowIsNoErrorAndIsTheSameForEveryQuery() {
    spark.write("a.csv", "n,s\nx,a\n2,b\n");
    Dataset<Row> data =
        rescued("a.csv", "n int, s string", "error_mode", "skip_row", "max_errors", "0");
    Dataset<Row> dirty = data.where("r IS NOT NULL").select("s");

    assertThat(rows(dirty)).containsExactly("a");
    assertThat(metrics(dirty))
        .containsEntry("rescued_rows", 1L)
        .containsEntry("malformed_rows", 0L);
    assertThat(rows(data.where("n IS NULL").select("s"))).containsExactly("a");
  }

  @Test
  void aBrokenRecordStillFailsWithoutAColumnForIt() {
    spark.write("a.csv", "n,s\n1,a\n2,b\n3\n4,d\n");

    assertThat(failure(() -> rescued("a.csv", "n int, s string").collect())).contains("line 4");
  }

  @Test
  void aBrokenRecordIsARowOfNullsWithItsWholeTextAndItsFoldersKeys() {
    String broken = "3," + "x".repeat(100_000) + ",more";
    spark.write("k=7/a.csv", "n,s\n1,a\n2,b\n" + broken + "\n4,d\n");
    Dataset<Row> data = spark.load("", "corrupt_record_column", "bad", "file_column", "f");

    assertThat(rows(data.selectExpr("n", "s", "k", "bad", "f.name").where("n IS NULL")))
        .containsExactly("null|null|7|" + broken + "|a.csv");
    assertThat(data.columns()).containsExactly("n", "s", "k", "bad", "f");
    assertThat(data.count()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"n\":2,", "{\"n\":", "{\"n\":[1,", "{\"n\":\"a", "n"})
  void aBrokenFirstOrOnlyLineOfJsonCostsOnlyItself(String line) {
    spark.write("a.json", line + "\n{\"n\":3}\n");
    spark.write("b.json", line);

    assertThat(rows(spark.load("*.json", "corrupt_record_column", "bad")))
        .containsExactly("null|" + line, "3|null", "null|" + line);
  }

  @Test
  void aBadValueOrAMissingOneThatIsNotRescuedMakesItsRecordCorrupt() {
    spark.write("a.csv", "n,s\nx,a\n,b\n3,c\n");

    assertThat(
            rows(
                spark
                    .reader("corrupt_record_column", "bad")
                    .schema("n int not null, s string")
                    .load(spark.path("a.csv"))))
        .containsExactly("null|a|x,a", "null|b|,b", "3|c|null");
  }

  @Test
  void permissiveKeepsTheReadableFieldsOfABrokenRecordAndRescuesItsText() {
    spark.write("a.csv", "n,s\n1,a,more\n2,café\n3,c\n".getBytes(ISO_8859_1));

    assertThat(quoted(rescued("a.csv", "n int, s string", "header", "true", "mode", "PERMISSIVE")))
        .containsExactly(
            "1|a|{'_corrupt_record':'1,a,more'}",
            "2|null|{'_corrupt_record':'2,caf\uFFFD'}",
            "3|c|null");
  }

  @Test
  void aDocumentWithoutItsArrayIsKeptWholeWhereverTheBufferEnds() {
    List<String> documents =
        IntStream.range(0, 3000)
            .mapToObj(i -> "{'a':" + i + ",\n'b':'" + "x".repeat(i == 7 ? 2_000_000 : 500) + "'}")
            .toList();
    writeJson("a.json", String.join("{'rows':[{'n':1}]}", documents));

    Dataset<Row> data =
        spark.load("a.json", "records_path", "rows", "corrupt_record_column", "bad");
    assertThat(quoted(data.where("n IS NULL").select("bad"))).isEqualTo(documents);
    assertThat(data.where("n = 1").count()).isEqualTo(2999);
    assertThat(
            rows(
                spark
                    .load("a.json", "records_path", "rows", "inspect", "rejects")
                    .selectExpr("max(line)")))
        .containsExactly("3000");
  }

  @Test
  void corruptRecordsCountInABudget() {
    writeJson("a.json", "{'n':1}", "x", "y");

    assertThat(spark.load("a.json", "corrupt_record_column", "bad", "max_errors", "2").count())
        .isEqualTo(3);
    assertThat(
            failure(
                () ->
                    spark
                        .load("a.json", "corrupt_record_column", "bad", "max_errors", "1")
                        .collect()))
        .contains("max_errors");
  }

  @ParameterizedTest
  @CsvSource({"'1,\"a','2,b\",c'", "'\"1,a','2\",b'"})
  void strayQuotesCountForEveryLineThatTheySwallow(String opening, String closing) {
    spark.write(
        "a.csv",
        "n,s\n" + "0,z\n".repeat(50) + opening + "\n" + "5,e\n".repeat(999) + closing + "\n");
    Function<String, Dataset<Row>> budgeted =
        most ->
            spark
                .reader("error_mode", "skip_row", "max_errors", most)
                .schema("n int, s string")
                .load(spark.path("a.csv"));

    assertThat(failure(() -> budgeted.apply("1000").collect())).contains("1001 so far");
    assertThat(budgeted.apply("1001").count()).isEqualTo(50);
  }

  @Test
  void anAddedColumnNeedsANameOfItsOwnAndItsOwnType() {
    spark.write("a.csv", "n,r\n1,2\n");

    assertThat(failure(() -> spark.load("a.csv", "rescued_column", "R")))
        .contains("Give rescued_column another name");
    assertThat(failure(() -> rescued("a.csv", "n int, r int"))).contains("is added as string");
  }

  @Test
  void aFilterOnTheFileColumnSkipsFiles() {
    spark.write("a.csv", "n\n1\n");
    spark.write("b.csv", "n\n2\n");
    Dataset<Row> data =
        spark.load("*.csv", "file_column", "f").where("f.name = 'b.csv'").select("n", "f.size");

    assertThat(rows(data)).containsExactly("2|4");
    assertThat(metrics(data)).containsEntry("files_read", 1L);
  }
}
