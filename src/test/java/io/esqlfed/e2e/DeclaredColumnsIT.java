package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredColumnsIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void declarationsKeepTheirPositionsAndNewOnesComeLastWithAWarning() {
    spark.write("a.csv", "a,b,c\n1,007,x\n");
    Dataset<Row> data =
        load("a.csv", true, "'z': {'type': 'double'}, 'n': {'type': 'long', 'path': 'b'}");
    assertThat(columns(data)).isEqualTo("a bigint, n bigint, c string, z double");
    assertThat(LoggedWarnings.during(() -> assertThat(rows(data)).containsExactly("1|7|x|null")))
        .containsExactly("Column z is missing from " + spark.path("a.csv") + ".");
  }

  @Test
  void aCompleteDeclarationOpensNoFileAndKeepsPartitionColumns() {
    spark.write("day=7/a.csv", "n\n\"never closed\n");
    assertThat(columns(load("**/*.csv", false, "'z': {'type': 'ip'}, 'n': {'type': 'int'}")))
        .isEqualTo("z string, n int, day int");
  }

  @Test
  void aPathReachesNestedAndFlatKeys() {
    spark.write("a.ndjson", "{\"user\":{\"id\":1}}\n{\"user.id\":2}\n");
    assertThat(rows(load("a.ndjson", true, "'id': {'type': 'int', 'path': 'user.id'}")))
        .containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          'name': {'type': 'keyword'}, 'n': {'type': 'int'}                        ; x|200|7
          'day': {'type': 'long'}, 'name': {'type': 'keyword'}                     ; 7|x
          'col1': {'type': 'int'}, 'name': {'type': 'keyword'}                     ; 200|null|7
          'n': {'type': 'int', 'path': 'col1'}, 'name': {'type': 'keyword'}        ; 200|null|7
          """)
  void withoutAHeaderColumnsBindInOrderUnlessOneNamesItsField(String properties, String row) {
    spark.write("day=7/a.csv", "x,200,surplus\n");
    assertThat(rows(load("**/*.csv", false, properties, "header_row", "false")))
        .containsExactly(row);
  }

  @Test
  void aDeclaredKeyThatAFileHoldsTooIsRefused() {
    spark.write("day=7/a.csv", "n,day\n1,8\n");
    for (boolean dynamic : List.of(true, false)) {
      assertThat(failure(() -> rows(load("**/*.csv", dynamic, "'day': {'type': 'long'}"))))
          .contains("day", "a.csv", "path");
    }
  }

  @Test
  void aColumnsFormatOutranksTheDatasets() {
    spark.write("a.csv", "a,b\n01.02.2026,01.02.2026\n");
    String properties = "'a': {'type': 'date', 'format': 'MM.dd.yyyy'}, 'b': {'type': 'date'}";
    assertThat(rows(load("a.csv", true, properties, "datetime_format", "dd.MM.yyyy")))
        .containsExactly("2026-01-02T00:00:00Z|2026-02-01T00:00:00Z");
  }

  @Test
  void eachDeclaredTypeTakesWhatFitsExactly() {
    spark.write(
        "a.csv",
        """
        i,u,b,t,ip,d
        1e3,18446744073709551615,TRUE,1772359200123,::1,19.99
        1.9,-1,yes,soon,localhost,1.005
        """);
    String properties =
        """
        'i': {'type': 'integer'}, 'u': {'type': 'unsigned_long'}, 'b': {'type': 'bool'},
        't': {'type': 'date_nanos'}, 'ip': {'type': 'ip'}, 'd': {'type': 'decimal(12,2)'}
        """;
    assertThat(rows(load("a.csv", false, properties, "error_mode", "null_field")))
        .containsExactly(
            "1000|18446744073709551615|true|2026-03-01T10:00:00.123Z|::1|19.99",
            "null|null|null|null|null|null");
  }

  @Test
  void aParquetTypeThatCannotConvertIsLeftToTheErrorModeOnlyIfOthersCan() {
    DuckParquet.write(spark, "a.parquet", "SELECT 1 k, DATE '2026-03-01' v");
    DuckParquet.write(spark, "b.parquet", "SELECT 2 k, true v");
    String date = "'v': {'type': 'local_date'}";

    assertThat(failure(() -> load("b.parquet", true, date, "error_mode", "null_field")))
        .contains("b.parquet", "BOOLEAN");
    assertThat(failure(() -> load("*.parquet", true, date))).contains("b.parquet", "error_mode");
    assertThat(rows(load("*.parquet", true, date, "error_mode", "null_field")))
        .containsExactlyInAnyOrder("1|2026-03-01", "2|null");
    assertThat(rows(load("*.parquet", true, date, "error_mode", "skip_row").select("k")))
        .containsExactly("1");

    Dataset<Row> uninspected = load("*.parquet", false, "'k': {'type': 'int'}, " + date);
    assertThat(rows(uninspected.select("k"))).containsExactlyInAnyOrder("1", "2");
    assertThat(failure(() -> rows(uninspected))).contains("b.parquet");
  }

  private Dataset<Row> load(String pattern, boolean dynamic, String properties, String... options) {
    String mappings = "{'dynamic': %s, 'properties': {%s}}".formatted(dynamic, properties);
    return spark
        .reader(options)
        .option("mappings", mappings.replace('\'', '"'))
        .load(spark.path(pattern));
  }
}
