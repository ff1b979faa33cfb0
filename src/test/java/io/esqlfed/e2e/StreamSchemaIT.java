package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how a schema in {@code schema_location} follows the files. */
class StreamSchemaIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private final Landing in = new Landing(spark);

  @Test
  void anInferredSchemaNeedsALocation() {
    in.land("a.json", "{'n':1}");

    assertThat(failure(() -> in.reader().load(spark.path("in")))).contains("Set schema_location");
  }

  @Test
  void linesOfTextNeedNoSchema() throws Exception {
    in.land("a.log", "one", "two");

    assertThat(in.drainRows(in.reader("format", "text").load(spark.path("in"))))
        .containsExactly("one", "two");
  }

  @Test
  void aNewFieldOrKeyIsRescuedAndIsAColumnFromTheNextStart() throws Exception {
    in.land("a.json", "{'n':1,'u':{'a':1}}");
    in.drain(in.inferred("rescued_column", "r"));
    Path drifted = in.land("k=7/b.json", "{'n':'x','u':{'a':2,'b':true},'r':0,'later':null}");

    assertThat(in.drainRows(in.inferred("rescued_column", "r")))
        .containsExactly("null|[2]|{'n':'x','r':0,'k':'7','u':{'b':true}}");
    Files.delete(drifted);
    in.land("k=8/c.json", "{'n':3,'u':{'b':false}}");
    assertThat(columns(in.inferred("rescued_column", "r")))
        .isEqualTo("n bigint, u struct<a:bigint,b:boolean>, k int, r string");
    assertThat(in.drainRows(in.inferred("rescued_column", "r")))
        .containsExactly("3|[null,false]|8|null");
    assertThat(spark.folder().resolve("schemas").toFile().list())
        .containsExactlyInAnyOrder("schema-000001.json", "schema-000002.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv", "parquet"})
  void withoutRescueTheBatchFailsAndOneRestartTakesUpAllThatItHolds(String format)
      throws Exception {
    write(format, "a", "SELECT 1L n");
    in.drain(in.inferred("error_mode", "skip_row"));
    write(format, "b", "SELECT 2L n, 'x' first");
    write(
        format,
        "c",
        "SELECT id + 3 n, CASE WHEN id = 99999 THEN 1.5D END last FROM range(0, 100000, 1, 1)");

    assertThat(failure(() -> in.drain(in.inferred("error_mode", "skip_row"))))
        .contains("is new", "A restart");
    assertThat(
            in.drainRows(
                in.inferred("error_mode", "skip_row")
                    .select("n", "first", "last")
                    .where("n IN (2, 100002)")))
        .containsExactlyInAnyOrder("2|x|null", "100002|null|1.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void aStructInsideAnArrayGainsFieldsToo(String format) throws Exception {
    write(format, "a", "SELECT array(named_struct('k', 1L)) l");
    in.drain(in.inferred());
    write(format, "b", "SELECT array(named_struct('j', 'x', 'k', 2L)) l");

    assertThat(failure(() -> in.drain(in.inferred()))).contains("l.j", "is new");
    assertThat(in.drainRows(in.inferred().selectExpr("inline(l)"))).containsExactly("2|x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    json | {'u':{'a':1}}          | {'u.c':7}             | u struct<a:bigint,c:bigint>
    json | {'l':[{'x':1}]}        | {'l':{'x':3,'q':1}}   | l array<struct<x:bigint,q:bigint>>
    json | {'n':1,'t':[],'z':null} | {'t':['x'],'z':1.5}  | n bigint, t array<string>, z double
    csv  | n;1                    | n,e;2,NA              | n bigint, e string
    """)
  void oneRestartGoesOnWithTheTypeThatABatchReadWouldGive(
      String format, String first, String second, String columns) throws Exception {
    in.land("a." + format, StringUtils.split(first, ';'));
    in.drain(in.inferred());
    in.land("b." + format, StringUtils.split(second, ';'));

    assertThat(failure(() -> in.drain(in.inferred()))).contains("is new");
    assertThat(in.drainRows(in.inferred())).hasSize(1);
    assertThat(columns(in.inferred())).isEqualTo(columns);
  }

  @Test
  void aColumnKeepsItsSuffixWhenAFieldOfThatNameArrives() throws Exception {
    in.land("a.csv", "a,a", "x,y");
    in.drain(in.inferred("rescued_column", "r"));
    in.land("b.csv", "a,a_2", "z,5");
    in.drain(in.inferred("rescued_column", "r"));

    assertThat(columns(in.inferred())).isEqualTo("a string, a_2 string, a_2_2 bigint");
  }

  @Test
  void aParquetNameWithADotIsANewColumnBesideAStruct() throws Exception {
    write("parquet", "a", "SELECT named_struct('b', 1) a");
    in.drain(in.inferred());
    write("parquet", "b", "SELECT 2 `a.b`");

    assertThat(failure(() -> in.drain(in.inferred()))).contains("is new");
    assertThat(in.drainRows(in.inferred())).containsExactly("null|2");
  }

  @Test
  void aStructThatOutgrowsTheLimitNamesItOrStaysRescued() throws Exception {
    in.land("a.json", "{'m':{'a':1}}");
    in.drain(in.inferred("schema_max_fields", "3"));
    in.land("b.json", "{'m':{'b':1,'c':1,'d':1}}");
    assertThat(failure(() -> in.drain(in.inferred("schema_max_fields", "3")))).contains("is new");

    assertThat(failure(() -> in.inferred("schema_max_fields", "3")))
        .contains("schema_max_fields (3)");
    assertThat(in.drainRows(in.inferred("schema_max_fields", "3", "rescued_column", "r")))
        .containsExactly("[null]|{'m':{'b':1,'c':1,'d':1}}");
  }

  @Test
  void aStoredTypeTakesEachNumberOfAWiderParquetColumnThatFits() throws Exception {
    write("parquet", "a", "SELECT 1 n");
    in.drain(in.inferred());
    write("parquet", "b", "SELECT /*+ COALESCE(1) */ explode(array(2L, 9999999999L)) n");

    assertThat(failure(() -> in.drain(in.inferred())))
        .contains("9999999999", "is kept in schema_location");
    assertThat(in.drainRows(in.inferred("rescued_column", "r")))
        .containsExactly("2|null", "null|{'n':9999999999}");
  }

  @Test
  void aNewKeyAndANewFieldTakeOneRestartTogether() throws Exception {
    in.land("a.json", "{'n':1}");
    in.drain(in.inferred());
    in.land("k=7/b.json", "{'n':2,'s':'x'}");

    assertThat(failure(() -> in.drain(in.inferred()))).contains("the partition key k is new");
    assertThat(in.drainRows(in.inferred())).containsExactly("2|x|7");
  }

  @Test
  void aRestartNeverRetypesAColumnOrAKeyButAMappingCan() throws Exception {
    in.land("k=1/a.json", "{'n':1}");
    in.drain(in.inferred());
    in.land("k=2/b.json", "{'n':1.5,'k':'two','s':'x'}");
    assertThat(failure(() -> in.drain(in.inferred()))).contains("is new");

    assertThat(columns(in.inferred())).isEqualTo("n bigint, k int, s string, _partition.k int");
    assertThat(failure(() -> in.drain(in.inferred()))).contains("expected a whole number");
    assertThat(
            in.drainRows(
                in.inferred(
                    "mappings",
                    "{\"properties\":{\"n\":{\"type\":\"double\"}}}",
                    "rescued_column",
                    "r")))
        .containsExactly("1.5|null|x|2|{'k':'two'}");
  }

  @Test
  void aKeyValueThatDoesNotFitIsRescued() throws Exception {
    in.land("k=1/a.json", "{'n':1}");
    in.drain(in.inferred());
    in.land("k=x/b.json", "{'n':2}");

    assertThat(failure(() -> in.drain(in.inferred())))
        .contains("does not fit INT", "rescued_column");
    assertThat(in.drainRows(in.inferred("rescued_column", "r")))
        .containsExactly("2|null|{'k':'x'}");
  }

  @Test
  void aStreamThatStartsOnNoFilesGetsItsColumnsFromTheFirstOnes() throws Exception {
    Files.createDirectory(spark.folder().resolve("in"));
    Dataset<Row> early = in.inferred();
    assertThat(in.drainRows(early)).isEmpty();
    in.land("a.csv", "n,s", "1,x");

    assertThat(failure(() -> in.drain(early))).contains("is new");
    assertThat(in.drainRows(in.inferred())).containsExactly("1|x");
  }

  @Test
  void aBatchReadKeepsTheStoredTypesAndAddsNewColumnsAtOnce() throws IOException {
    String[] options = {"schema_location", spark.path("schemas"), "rescued_column", "r"};
    Path first = in.land("a.csv", "n;gone", "1,5;x");
    assertThat(columns(spark.load("in", options))).isEqualTo("n double, gone string, r string");
    Files.delete(first);
    assertThat(spark.load("in", options).count()).isZero();
    in.land("b.csv", "s;n", "a;1.250", "b;many");

    assertThat(rows(spark.load("in", options)))
        .containsExactly("1250.0|null|a|null", "null|null|b|{\"n\":\"many\"}");
  }

  @Test
  void aLocationIsForOneFormatAndOneValueOfFlatten() {
    in.land("a.json", "{'n':1}");
    in.inferred();

    assertThat(failure(() -> in.inferred("format", "csv"))).contains("another format, ndjson");
    assertThat(failure(() -> in.inferred("flatten", "true"))).contains("another value of flatten");
  }

  private void write(String format, String folder, String query) {
    spark.sql(query).write().format(format).option("header", true).save(spark.path("in/" + folder));
  }
}
