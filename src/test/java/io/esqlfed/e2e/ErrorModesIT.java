package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorModesIT {
  private static final String N_IS_LONG = "{\"properties\": {\"n\": {\"type\": \"long\"}}}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void failFastNamesThePositionInTheDirectCauseAndOnlyForAColumnThatIsRead() {
    spark.write("a.csv", "k,n\na,1\nb,oops\n");
    Dataset<Row> data = spark.load("a.csv", "mappings", N_IS_LONG);
    assertThat(rows(data.select("k"))).containsExactly("a", "b");
    assertThatThrownBy(data::collect)
        .cause()
        .hasMessageContainingAll("a.csv", "line 3", "oops", "whole number", "error_mode");
  }

  @Test
  void framingIsCheckedWhateverTheQueryReads() {
    spark.write("a.csv", "k,n\na,1\nb,2,surplus\n");
    Dataset<Row> data = spark.reader().schema("k string, n long").load(spark.path("a.csv"));
    assertThat(failure(data::count)).contains("line 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "ndjson", "parquet"})
  void underSkipRowEachRowIsGivenOrDroppedOnceWhateverIsSelected(String format) {
    spark.write("a.csv", "k,n,m\na,1,1\nb,x,1\nc,x,x\nd,4,x\ne,5,5\n");
    String table = "FROM read_csv('" + spark.path("a.csv") + "')";
    DuckParquet.write(spark, "a.parquet", table);
    spark.write("a.ndjson", String.join("\n", spark.load("a.csv").toJSON().collectAsList()));
    Dataset<Row> data =
        spark
            .reader("error_mode", "skip_row")
            .schema("k string, n long, m long")
            .load(spark.path("a." + format));

    for (Dataset<Row> query :
        List.of(data, data.select("k"), data.select("m"), data.selectExpr("1"))) {
      assertThat(rows(query)).hasSize(2);
      assertThat(metrics(query)).containsEntry("dropped_rows", 3L).containsEntry("rows_read", 5L);
    }
    assertThat(data.count()).isEqualTo(2);
  }

  @Test
  void nullFieldKeepsTheRowOfABadValueAndDropsABrokenRecord() {
    spark.write("a.csv", "k,n\na,1\nb,oops\nc,2,surplus\n");
    Dataset<Row> data = spark.load("a.csv", "mappings", N_IS_LONG, "error_mode", "null_field");
    assertThat(rows(data)).containsExactly("a|1", "b|null");
    assertThat(metrics(data))
        .containsEntry("files_read", 1L)
        .containsEntry("bytes_read", 27L)
        .containsEntry("malformed_rows", 2L)
        .containsEntry("nulled_values", 1L);
    assertThat(data.count()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fail_fast", "skip_row", "null_field"})
  void damageOfUnknownExtentFailsInEveryMode(String mode) {
    spark.write("a.csv", "k,n\n\"a,1\nb,2\n");
    assertThat(failure(() -> spark.load("a.csv", "error_mode", mode).count())).contains("quote");
  }

  @Test
  void anUnknownFieldFailsOnlyAScanThatNeedsEveryColumn() {
    writeALateField();
    spark.load("a.ndjson", "schema_sample_size", "1");
    assertThat(spark.rows("SELECT a FROM t")).containsExactly("1", "3");
    for (String query : List.of("SELECT * FROM t", "SELECT a FROM t WHERE b > 0")) {
      assertThat(failure(() -> spark.rows(query)))
          .contains("late", "unknown_fields", "schema_sample_size");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "unknown_fields, ignore, 0",
    "schema_resolution, first_file_wins, 0",
    "error_mode, skip_row, 1",
    "error_mode, null_field, 1"
  })
  void otherSettingsKeepTheRowOfAnUnknownField(String setting, String value, int warnings) {
    writeALateField();
    Dataset<Row> data = spark.load("a.ndjson", "schema_sample_size", "1", setting, value);
    assertThat(LoggedWarnings.during(() -> assertThat(rows(data)).containsExactly("1|2", "3|4")))
        .filteredOn(message -> message.contains("late"))
        .hasSize(warnings);
  }

  @Test
  void aFileThatArrivedAfterInferenceIsCheckedWhenItIsRead() {
    spark.write("a.csv", "k,n\na,1\n");
    spark.load("*.csv").count();
    spark.write("b.csv", "k,n\nb,x\n");
    assertThat(failure(() -> spark.rows("SELECT n FROM t"))).contains("b.csv", "line 2");
    spark.write("b.csv", "k,n,new\nb,2,x\n");
    assertThat(failure(() -> spark.rows("SELECT * FROM t"))).contains("new", "unknown_fields");
  }

  @Test
  void aWarningIsLoggedOnceAQueryHoweverManyScansAndTasksMeetIt() {
    spark.write("_hidden.csv", "k\n1\n");
    spark.write("a.csv", "k\n" + "1\n".repeat(40));
    spark
        .reader("target_split_size", "20b")
        .schema("k int, absent int")
        .load(spark.path("*.csv"))
        .createOrReplaceTempView("t");
    String query = "SELECT * FROM t UNION ALL SELECT * FROM t WHERE k > 0";
    for (int run = 0; run < 2; run++) {
      assertThat(LoggedWarnings.during(() -> spark.rows(query)))
          .satisfiesExactly(
              planning -> assertThat(planning).contains("_hidden.csv"),
              reading -> assertThat(reading).contains("absent"));
    }
  }

  private void writeALateField() {
    spark.write("a.ndjson", "{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4,\"late\":5}\n");
  }
}
