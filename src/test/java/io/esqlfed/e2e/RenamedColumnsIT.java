package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests mappings whose path is a list of names. */
class RenamedColumnsIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  private static String mappings(boolean dynamic, String name, String type, String paths) {
    return "{'dynamic':%s,'properties':{'%s':{'type':'%s','path':[%s]}}}"
        .formatted(dynamic, name, type, paths)
        .replace('\'', '"');
  }

  @Test
  void eachCsvFileIsReadByTheNameThatItHasAndInItsOwnNotation() {
    spark.write("a.csv", "id,Amount\n1,10.5\n");
    spark.write("b.csv", "id;Amount (EUR)\n2;1.250,5\n");
    Dataset<Row> data =
        spark.load(
            "*.csv", "mappings", mappings(true, "amount", "double", "'Amount','Amount (EUR)'"));

    assertThat(columns(data)).isEqualTo("id bigint, amount double");
    assertThat(rows(data)).containsExactly("1|10.5", "2|1250.5");
  }

  @ParameterizedTest
  @CsvSource({"json, true", "json, false", "parquet, true", "parquet, false"})
  void aFieldMayMoveIntoAStructAndAStructMayBeRenamed(String format, boolean dynamic) {
    spark
        .sql("SELECT 1 uid, named_struct('x', 1, 'y', 0) old")
        .write()
        .format(format)
        .save(spark.path("t/a"));
    spark
        .sql("SELECT named_struct('id', 2) user, named_struct('x', 2) new")
        .write()
        .format(format)
        .save(spark.path("t/b"));

    assertThat(
            rows(
                spark
                    .load("t", "mappings", mappings(dynamic, "user.id", "long", "'user.id','uid'"))
                    .select("user.id")
                    .where("id > 0")))
        .containsExactly("1", "2");
    Dataset<Row> renamed =
        spark.load("t", "mappings", mappings(dynamic, "s", "struct<x:int>", "'new','old'"));
    assertThat(rows(renamed.select("s"))).containsExactly("[1]", "[2]");
    assertThat(renamed.columns()).doesNotContain("old", "new", "y");
  }

  @Test
  void aNullUnderOneNameIsNoSecondValue() {
    spark.write("a.json", "{\"a\":null,\"b\":2}\n{\"a\":1,\"b\":null}\n".repeat(2));
    Dataset<Row> data = spark.load("a.json", "mappings", mappings(false, "n", "long", "'a','b'"));

    assertThat(rows(data)).containsExactly("2", "1", "2", "1");
    assertThat(data.count()).isEqualTo(4);
  }

  @Test
  void twoNamesInOneFileOrRecordAreAnError() {
    spark.write("a.csv", "a,b\n1,2\n");
    spark.write("a.json", "{\"a\":1,\"b\":2}\n");
    DuckParquet.write(spark, "a.parquet", "SELECT 1 a, 2 b");
    String mappings = mappings(true, "n", "long", "'a','b'");

    assertThat(failure(() -> spark.load("a.csv", "mappings", mappings).collect()))
        .contains("has both `a` and `b`");
    assertThat(failure(() -> spark.load("a.parquet", "mappings", mappings).collect()))
        .contains("has both `a` and `b`");
    assertThat(failure(() -> spark.load("a.json", "mappings", mappings).collect()))
        .contains("two values");
  }
}
