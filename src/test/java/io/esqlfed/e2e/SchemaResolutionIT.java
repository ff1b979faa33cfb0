package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaResolutionIT {
  private static final String RESOLUTION = "schema_resolution";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void unionBindsByHeaderWidensAndFillsWithNull() {
    spark.write("a.csv", "n,at,none\n1,2026-03-01,\n");
    spark.write("b.csv", "at,none,n,new\n2026-03-01 10:00:00,7,2.5,x\n");
    Dataset<Row> data = spark.load("*.csv");
    assertThat(columns(data)).isEqualTo("n double, at timestamp_ntz, none bigint, new string");
    assertThat(rows(data))
        .containsExactlyInAnyOrder("1.0|2026-03-01T00:00|null|null", "2.5|2026-03-01T10:00|7|x");
  }

  @Test
  void textWidenedToStringKeepsItsCharactersAndWarns() {
    spark.write("a.csv", "p\n1.50\n");
    spark.write("b.csv", "p\nfree\n");
    assertThat(rows(spark.load("*.csv"))).containsExactlyInAnyOrder("1.50", "free");
    assertThat(warnings("*.csv")).singleElement().asString().contains("a.csv", "b.csv", "strict");
  }

  @Test
  void aKeyThatIsNullInOneFileAndAnObjectInAnotherIsThatObject() {
    spark.write("a.ndjson", "{\"user\":null}\n");
    spark.write("b.ndjson", "{\"user\":{\"id\":1}}\n");
    assertThat(rows(spark.load("*.ndjson"))).containsExactlyInAnyOrder("null", "[1]");
    assertThat(rows(spark.load("*.ndjson", "flatten", "true")))
        .containsExactlyInAnyOrder("null", "1");
  }

  @Test
  void aScalarWidensToAnArray() {
    spark.write("a.ndjson", "{\"tags\":\"x\"}\n");
    spark.write("b.ndjson", "{\"tags\":[\"y\",\"z\"]}\n");
    spark.load("*.ndjson");
    assertThat(spark.rows("SELECT concat_ws('+', tags) FROM t"))
        .containsExactlyInAnyOrder("x", "y+z");
  }

  @Test
  void anIntegerThatADoubleCannotHoldIsAValueError() {
    DuckParquet.write(spark, "a.parquet", "SELECT 9007199254740993 v");
    DuckParquet.write(spark, "b.parquet", "SELECT 0.5::DOUBLE v");
    assertThat(failure(() -> rows(spark.load("*.parquet")))).contains("9007199254740993");
  }

  @Test
  void aCsvFileThatLacksAColumnWarnsAndOneThatSharesNoneFails() {
    spark.write("a.csv", "k,n\nx,1\n");
    spark.write("b.csv", "k\ny\n");
    assertThat(warnings("*.csv")).singleElement().asString().contains("Column n", "b.csv");
    spark.write("c.csv", "z,p\nw,q\n");
    assertThat(failure(() -> spark.load("*.csv"))).contains("c.csv", "header_row");
    assertThat(spark.load("*.csv", RESOLUTION, "union_by_name").columns()).hasSize(4);
  }

  @Test
  void strictLetsOneFileProveTheDateOrderForAnother() {
    spark.write("a.csv", "d\n31/01/2026\n");
    spark.write("b.csv", "d\n03/04/2026\n");
    assertThat(rows(spark.load("*.csv", RESOLUTION, "strict")))
        .containsExactlyInAnyOrder("2026-01-31", "2026-04-03");
  }

  @Test
  void strictAcceptsAnotherOrderAndNamesBothFilesOfAConflict() {
    spark.write("a.csv", "k,n\nx,1\n");
    spark.write("b.csv", "n,k\n2,y\n");
    assertThat(rows(spark.load("*.csv", RESOLUTION, "strict")))
        .containsExactlyInAnyOrder("x|1", "y|2");
    spark.write("c.csv", "k,n\nz,2.5\n");
    assertThat(failure(() -> spark.load("*.csv", RESOLUTION, "strict")))
        .contains("Column n", "a.csv", "c.csv");
  }

  @ParameterizedTest
  @CsvSource({
    "list, asc, b",
    "list, desc, c",
    "name, asc, a",
    "name, desc, c",
    "mtime, asc, c",
    "mtime, desc, a"
  })
  void theOrderOfFilesChoosesTheFirst(String sortBy, String order, String winner)
      throws IOException {
    for (String name : List.of("a", "b", "c")) {
      Path file = spark.write(name + ".csv", name + "\n1\n");
      Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * ('z' - name.charAt(0))));
    }
    var reader = spark.reader("file_sort_by", sortBy, "file_order", order);
    assertThat(reader.load(spark.path("b.csv"), spark.path("[ac].csv")).columns())
        .containsExactly(winner);
  }

  @Test
  void firstFileWinsIgnoresOtherColumnsAndWarnsOfMissingOnes() {
    spark.write("0.csv", "\n");
    spark.write("a.csv", "k,old\n");
    spark.write("b.csv", "new,k\ny,2\n");
    Dataset<Row> data =
        spark.load("*.csv", RESOLUTION, "first_file_wins", "partition_sample_size", "1");
    assertThat(LoggedWarnings.during(() -> assertThat(rows(data)).containsExactly("2|null")))
        .singleElement()
        .asString()
        .contains("old", "b.csv");
  }

  @Test
  void firstFileWinsNullsAParquetColumnThatWouldLoseSomething() {
    DuckParquet.write(spark, "a.parquet", "SELECT 1 k, 5::BIGINT v");
    DuckParquet.write(spark, "b.parquet", "SELECT 2 k, 6::INT v");
    DuckParquet.write(spark, "c.parquet", "SELECT 3 k, 7.5::DOUBLE v");
    Dataset<Row> data = spark.load("*.parquet", RESOLUTION, "first_file_wins");
    assertThat(LoggedWarnings.during(data::collect)).singleElement().asString().contains("c.parq");
    assertThat(rows(data)).containsExactlyInAnyOrder("1|5", "2|6", "3|null");
  }

  @Test
  void aRepeatedHeaderNameTakesASuffixOnlyUnderUnion() {
    spark.write("a.csv", "total,total\n1,x\n");
    assertThat(columns(spark.load("a.csv"))).isEqualTo("total bigint, total_2 string");
    assertThat(spark.rows("SELECT * FROM t")).containsExactly("1|x");
    assertThat(failure(() -> spark.load("a.csv", RESOLUTION, "strict"))).contains("total");
    String declared = "{\"properties\": {\"total\": {\"type\": \"long\"}}}";
    assertThat(failure(() -> spark.load("a.csv", "mappings", declared))).contains("total");
  }

  @Test
  void namesFollowTheSessionsCaseSensitivity() {
    spark.write("a.ndjson", "{\"userId\":1}\n");
    spark.write("b.ndjson", "{\"userid\":2}\n");
    assertThat(rows(spark.load("*.ndjson"))).containsExactlyInAnyOrder("1", "2");
    spark.session().conf().set("spark.sql.caseSensitive", "true");
    assertThat(rows(spark.load("*.ndjson"))).containsExactlyInAnyOrder("1|null", "null|2");
  }

  @Test
  void columnsThatTheSessionCanNoLongerTellApartAreRefused() {
    spark.write("a.csv", "a,A\n1,2\n");
    spark.session().conf().set("spark.sql.caseSensitive", "true");
    Dataset<Row> data = spark.load("a.csv");
    spark.session().conf().set("spark.sql.caseSensitive", "false");
    assertThat(failure(() -> rows(data.limit(5)))).contains("spark.sql.caseSensitive");
  }

  @Test
  void theMergedSchemaIsBoundedLikeAFiles() {
    spark.write("a.ndjson", "{\"a\":1,\"b\":1}\n");
    spark.write("b.ndjson", "{\"c\":1,\"d\":1}\n");
    assertThat(spark.load("*.ndjson", "schema_max_fields", "4").columns()).hasSize(4);
    assertThat(failure(() -> spark.load("*.ndjson", "schema_max_fields", "3")))
        .contains("schema_max_fields");
  }

  private List<String> warnings(String pattern) {
    return rows(spark.load(pattern, "inspect", "warnings").select("message"));
  }
}
