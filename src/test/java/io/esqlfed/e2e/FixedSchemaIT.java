package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what a user can require of files when the whole schema is declared. */
class FixedSchemaIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @BeforeEach
  void writeOneTableInEveryFormat() {
    spark.write("a.csv", "id,coupon\n1,x\n,y\n");
    spark.write("a.json", "{\"id\":1,\"coupon\":\"x\"}\n{\"coupon\":\"y\"}\n");
    DuckParquet.write(spark, "a.parquet", "FROM (VALUES (1, 'x'), (NULL, 'y')) v(id, coupon)");
  }

  private Dataset<Row> load(String file, String schema, String... options) {
    return spark.reader(options).schema(schema).load(spark.path(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
  void strictDemandsTheDeclaredColumnsAndNoOthers(String file) {
    String[] strict = {"schema_resolution", "strict"};
    assertThat(load(file, "coupon string, id int", strict).count()).isEqualTo(2);
    assertThat(failure(() -> load(file, "id int, coupon string, n int", strict).count()))
        .contains("Column n", file);
    assertThat(failure(() -> load(file, "id int", strict).count()))
        .contains("coupon", file, "unknown_fields=ignore");
    assertThat(rows(load(file, "id int", strict[0], strict[1], "unknown_fields", "ignore")))
        .containsExactly("1", "null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
  void anExplicitUnknownFieldsFailsEveryQueryInEveryMode(String file) {
    assertThat(load(file, "id int").count()).isEqualTo(2);
    assertThat(failure(() -> load(file, "id int", "unknown_fields", "fail").count()))
        .contains("coupon", file);
    assertThat(
            failure(
                () ->
                    load(file, "id int", "unknown_fields", "fail", "error_mode", "skip_row")
                        .count()))
        .contains("coupon");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.parquet"})
  void anExplicitUnknownFieldsLooksInsideDeclaredStructs(String file) {
    spark.write("a.json", "{\"s\":[{\"a\":1,\"b\":2}]}\n");
    DuckParquet.write(spark, "a.parquet", "SELECT [{'a': 1, 'b': 2}] AS s");
    String schema = "s array<struct<a:int>>";
    assertThat(rows(load(file, schema).selectExpr("s[0].a"))).containsExactly("1");
    assertThat(failure(() -> load(file, schema, "unknown_fields", "fail").collect()))
        .contains("\"s.b\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.json", "a.parquet"})
  void notNullHoldsForEveryQuery(String file) {
    String schema = "id int not null, coupon string";
    assertThat(failure(() -> load(file, schema).count())).contains("`id`", "NOT NULL", file);
    for (String mode : List.of("skip_row", "null_field")) {
      assertThat(rows(load(file, schema, "error_mode", mode).select("coupon")))
          .containsExactly("x");
      assertThat(load(file, schema, "error_mode", mode).count()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "parquet"})
  void notNullHoldsForAFieldInsideAColumn(String format) {
    spark
        .session()
        .sql(
            "SELECT * FROM VALUES (1, array(named_struct('a', 1))), (2, array(named_struct('a', 2), named_struct('a', NULL))), (3, array(NULL)), (4, NULL) AS t(id, s)")
        .coalesce(1)
        .write()
        .format(format)
        .save(spark.path("nested"));
    String schema = "id int, s array<struct<a: long not null>>";

    assertThat(failure(() -> load("nested", schema).count())).contains("`s`", "`a`", "NOT NULL");
    assertThat(failure(() -> load("nested", schema).where("id = 2").collect()))
        .contains("NOT NULL");
    assertThat(rows(load("nested", schema, "error_mode", "null_field").select("id")))
        .containsExactly("1", "3", "4");
  }

  @Test
  void notNullHoldsForAPartitionKey() {
    spark.write("p/k=__HIVE_DEFAULT_PARTITION__/a.csv", "id\n1\n");
    assertThat(failure(() -> load("p", "id int, k int not null").collect()))
        .contains("`k`", "NOT NULL");
  }
}
