package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.e2e.SparkExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableStatementsIT {
  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  @BeforeEach
  void defineOrders() {
    spark.write("orders/a.csv", "id,item\n1,pen\n2,ink\n3\n");
    spark.write("other.csv", "n\n7\n");
    fed.sql(
        "CREATE NAMESPACE fed.lake WITH PROPERTIES (type = 's3', auth = 'anonymous')",
        "CREATE TABLE fed.lake.orders USING esqlfed COMMENT 'Orders' OPTIONS (resource '$/orders/*.csv', error_mode 'skip_row')");
  }

  @Test
  void aDatasetIsReadWithOrWithoutItsNamespace() {
    assertThat(fed.sql("SELECT * FROM fed.lake.orders")).containsExactly("1|pen", "2|ink");
    assertThat(fed.sql("SELECT item, _file.name FROM fed.Orders WHERE id = 2"))
        .containsExactly("ink|a.csv");
    assertThat(fed.sql("USE fed", "SELECT count(*) FROM orders")).containsExactly("2");
    assertThat(fed.sql("USE fed.lake", "SELECT count(*) FROM orders")).containsExactly("2");
    assertThatThrownBy(() -> fed.sql("SELECT * FROM fed.default.orders"))
        .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
    assertThatThrownBy(() -> fed.sql("SELECT nosuch(1)"))
        .hasMessageContaining("UNRESOLVED_ROUTINE");
  }

  @Test
  void inspectionsAreTablesUnderTheDataset() {
    assertThat(fed.sql("SELECT line, raw FROM fed.lake.orders.rejects")).containsExactly("4|3");
    assertThat(fed.sql("SELECT path FROM fed.orders.files"))
        .containsExactly(spark.path("orders/a.csv"));
    assertThat(fed.sql("SELECT name FROM fed.orders.columns")).containsExactly("id", "item");
    assertThat(spark.sql("SELECT * FROM fed.orders.warnings").columns())
        .contains("code", "message");
  }

  @Test
  void aDatasetWinsOverAnInspectionOfTheSameName() {
    fed.sql(
        "CREATE NAMESPACE fed.orders",
        "CREATE TABLE fed.orders.files USING esqlfed LOCATION '$/other.csv'");

    assertThat(fed.sql("SELECT * FROM fed.orders.files")).containsExactly("7");
  }

  @Test
  void aResourceIsATableName() {
    spark.write("Mixed/B.csv", "n\n8\n");

    assertThat(fed.sql("SELECT * FROM fed.`$/Mixed/*.csv`")).containsExactly("8");
    assertThat(fed.sql("SELECT name FROM fed.lake.`$/other.csv`.columns")).containsExactly("n");
    assertThat(fed.failure("SELECT * FROM fed.`$/gone.csv`")).contains("gone.csv");
  }

  @Test
  void showsWhatIsDefined() {
    fed.sql("CREATE TABLE fed.other USING esqlfed LOCATION '$/other.csv'");

    assertThat(fed.sql("SHOW TABLES IN fed"))
        .containsExactlyInAnyOrder("lake|orders|false", "default|other|false");
    assertThat(fed.sql("SHOW TABLES IN fed.lake")).containsExactly("lake|orders|false");
    assertThat(fed.sql("SHOW TBLPROPERTIES fed.orders"))
        .containsExactly("error_mode|skip_row", "resource|" + spark.path("orders/*.csv"));
    assertThat(fed.sql("DESCRIBE EXTENDED fed.orders"))
        .contains("id|bigint|null", "Comment|Orders|", "Provider|esqlfed|");
  }

  @Test
  void whatShowCreateTablePrintsMakesTheSameRows() {
    spark.write("days/day=2026-03-01/a.csv", "#note\nid,t\n1,60\n");
    fed.sql(
        """
        CREATE TABLE fed.days USING esqlfed COMMENT 'Days' OPTIONS (resource '$/days', comment '#',
          mappings '{"properties": {"at": {"type": "date", "path": "t", "format": "epoch_second"}}}')""");
    String statement = fed.sql("SHOW CREATE TABLE fed.days").get(0);

    fed.sql("DROP TABLE fed.days", statement);

    assertThat(fed.sql("SELECT * FROM fed.days"))
        .containsExactly("1|1970-01-01T00:01:00Z|2026-03-01");
    assertThat(fed.store().dataset("days").description()).contains("Days");
  }

  @Test
  void showCreateTableKeepsTheMappingOfAFieldInAStruct() {
    spark.write("a.json", "{\"r\":{\"at\":60,\"n\":1},\"k.x\":2}\n{}\n");
    fed.sql(
        """
        CREATE TABLE fed.nested USING esqlfed OPTIONS (resource '$/a.json', mode 'FAILFAST',
          mappings '{"properties": {"r.at": {"type": "date", "format": "epoch_second"}}}')""");
    String statement = fed.sql("SHOW CREATE TABLE fed.nested").get(0);

    fed.sql("DROP TABLE fed.nested", statement);

    assertThat(fed.sql("SELECT * FROM fed.nested"))
        .containsExactly("[1970-01-01T00:01:00Z,1]|2", "null|null");
  }

  @Test
  void aCachedTableDoesNotOutliveTheSessionsFlatten() {
    spark.write("a.json", "{\"u\":{\"id\":1}}\n");
    fed.sql(
        "CREATE TABLE fed.nested USING esqlfed OPTIONS (resource '$/a.json')",
        "CACHE TABLE fed.nested");

    assertThat(fed.sql("SET spark.esqlfed.flatten=true", "SELECT `u.id` FROM fed.nested"))
        .containsExactly("1");
  }

  @Test
  void theCommentSettingIsNotTheDescription() {
    fed.sql("CREATE TABLE fed.other USING esqlfed OPTIONS (resource '$/other.csv', comment '#')");
    assertThat(fed.store().dataset("other").description()).isEmpty();

    fed.sql("ALTER TABLE fed.other SET TBLPROPERTIES ('option.comment' = '%', comment = 'Other')");
    assertThat(fed.store().dataset("other").find(Settings.COMMENT)).contains("%");
    assertThat(fed.store().dataset("other").description()).contains("Other");
  }

  @Test
  void aColumnListIsTheWholeSchema() {
    fed.sql(
        "CREATE TABLE fed.typed (n DECIMAL(4, 1), absent STRING) USING esqlfed LOCATION '$/other.csv'");

    assertThat(fed.sql("SELECT * FROM fed.typed")).containsExactly("7.0|null");
  }

  @Test
  void theSchemaFollowsTheFiles() {
    spark.write("orders/b.csv", "id,item,price\n4,cap,2.5\n");

    assertThat(fed.sql("REFRESH TABLE fed.orders", "SELECT sum(price) FROM fed.orders"))
        .containsExactly("2.5");
  }

  @Test
  void refreshForgetsAKeptListing() {
    fed.sql("SET spark.esqlfed.listing_ttl = 1h", "SELECT * FROM fed.orders");
    spark.write("orders/b.csv", "id,item\n4,cap\n");

    assertThat(fed.sql("SELECT count(*) FROM fed.orders")).containsExactly("2");
    assertThat(fed.sql("REFRESH TABLE fed.orders", "SELECT count(*) FROM fed.orders"))
        .containsExactly("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (resource 'x', delimter ';')    | Did you mean 'delimiter'
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (resource '/x/[a')              | /x/[a
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (resource 'hdfs://nn/x')        | cannot read
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (resource '*********(redacted)')| Spark redacted
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed LOCATION 's3://a/x,s3://a/y'            | LOCATION takes one
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (resource '/x') LOCATION '/y'   | given twice
          CREATE OR REPLACE TABLE fed.lake.orders USING csv LOCATION '/x'                               | USING esqlfed
          CREATE OR REPLACE TABLE fed.lake.orders USING esqlfed LOCATION '/x' AS SELECT 1 AS id         | read-only
          CREATE OR REPLACE TABLE fed.default.orders USING esqlfed LOCATION '/x'                        | 'lake' already has
          CREATE TABLE IF NOT EXISTS fed.default.orders USING esqlfed LOCATION '/x'                     | 'lake' already has
          CREATE TABLE fed.Upper USING esqlfed LOCATION '/x'                                            | lower case
          CREATE TABLE fed.`../x` USING esqlfed LOCATION '/x'                                           | Invalid dataset name
          CREATE TABLE fed.t (t TIMESTAMP) USING esqlfed PARTITIONED BY (days(t)) LOCATION '/x'         | partition_spec
          ALTER TABLE fed.orders SET TBLPROPERTIES (max_errors = '1', error_mode = 'fail_fast')         | max_errors
          ALTER TABLE fed.orders UNSET TBLPROPERTIES (error_mod)                                        | Did you mean 'error_mode'
          ALTER TABLE fed.orders UNSET TBLPROPERTIES (resource)                                         | needs a resource
          ALTER TABLE fed.orders ADD COLUMN price DOUBLE                                                | mappings
          ALTER TABLE fed.orders RENAME TO nowhere.orders                                               | no data source named
          DROP TABLE fed.orders PURGE                                                                   | never deletes
          """)
  void aRefusedStatementLeavesTheStoreAsItWas(String statement, String words) {
    var before = fed.store().datasets();

    assertThat(fed.failure(statement)).contains(words);
    assertThat(fed.store().datasets()).isEqualTo(before);
  }

  @Test
  void createLeavesAnExistingDatasetAndReplaceKeepsItsDataSource() {
    assertThatThrownBy(() -> fed.sql("CREATE TABLE fed.orders USING esqlfed LOCATION '/x'"))
        .hasMessageContaining("ALREADY_EXISTS");
    assertThat(
            fed.sql(
                "CREATE TABLE IF NOT EXISTS fed.orders USING esqlfed LOCATION '/x'",
                "SELECT count(*) FROM fed.orders"))
        .containsExactly("2");

    fed.sql("CREATE OR REPLACE TABLE fed.orders USING esqlfed LOCATION '$/other.csv'");

    assertThat(fed.sql("SELECT * FROM fed.lake.orders")).containsExactly("7");
    assertThat(fed.store().dataset("orders").isSet(Settings.ERROR_MODE)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ALTER TABLE fed.orders SET TBLPROPERTIES (definition = '{"resource": "/x"}')                                           | lake
          REPLACE TABLE fed.orders USING esqlfed OPTIONS (definition '{"resource": "/x"}')                                       | lake
          REPLACE TABLE fed.orders USING esqlfed OPTIONS (definition '{"resource": "/x", "data_source": "default"}')             | default
          REPLACE TABLE fed.lake.orders USING esqlfed OPTIONS (definition '{"resource": "/x", "data_source": "elsewhere"}')      | lake
          """)
  void aWholeDefinitionChangesTheDataSourceOnlyWhenItSaysSo(String statement, String dataSource) {
    fed.sql(statement);

    assertThat(fed.store().dataset("orders"))
        .isEqualTo(DatasetDefinition.of(Map.of("resource", "/x"), dataSource));
  }

  @Test
  void sparksOwnCatalogCallsWork() throws AnalysisException {
    assertThat(spark.session().catalog().tableExists("fed.lake.orders")).isTrue();
    assertThat(spark.session().catalog().listTables("fed.lake").collectAsList())
        .extracting(table -> table.description())
        .containsExactly("Orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fed.orders", "fed.lake.orders"})
  void aCachedTableDoesNotOutliveItsDefinition(String alteredAs) {
    fed.sql("CACHE TABLE fed.lake.orders");
    assertThat(spark.session().catalog().isCached("fed.lake.orders")).isTrue();

    fed.sql("ALTER TABLE " + alteredAs + " SET LOCATION '$/other.csv'");

    assertThat(fed.sql("SELECT * FROM fed.lake.orders")).containsExactly("7");
  }

  @Test
  void aDataFrameKeepsTheDefinitionThatItWasLoadedWith() {
    var loaded = spark.session().table("fed.orders");

    fed.sql("ALTER TABLE fed.orders SET LOCATION '$/other.csv'");

    assertThat(SparkExtension.rows(loaded.select("item"))).containsExactly("pen", "ink");
  }

  @Test
  void alterChangesHowTheFilesAreRead() {
    assertThat(
            fed.sql(
                "ALTER TABLE fed.orders SET TBLPROPERTIES (pad_short_rows = true)",
                "SELECT count(*) FROM fed.orders"))
        .containsExactly("3");
    fed.sql("ALTER TABLE fed.orders UNSET TBLPROPERTIES (pad_short_rows, error_mode)");
    assertThat(fed.failure("SELECT * FROM fed.orders")).contains("a.csv");
    assertThat(
            fed.sql(
                "ALTER TABLE fed.orders SET LOCATION '$/other.csv'", "SELECT * FROM fed.orders"))
        .containsExactly("7");
    fed.sql("COMMENT ON TABLE fed.orders IS NULL");
    assertThat(fed.store().dataset("orders").description()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "sales, lake|sales",
    "lake.sales, lake|sales",
    "fed.sales, lake|sales",
    "fed.default.sales, default|sales",
    "default.orders, default|orders"
  })
  void renameTakesAnyFormOfTheNewName(String newName, String listed) {
    assertThat(fed.sql("ALTER TABLE fed.lake.orders RENAME TO " + newName, "SHOW TABLES IN fed"))
        .containsExactly(listed + "|false");
  }

  @Test
  void renameRefusesATakenName() {
    fed.sql("CREATE TABLE fed.other USING esqlfed LOCATION '$/other.csv'");

    assertThatThrownBy(() -> fed.sql("ALTER TABLE fed.orders RENAME TO other"))
        .hasMessageContaining("ALREADY_EXISTS");
  }

  @Test
  void dropLeavesTheFiles() {
    assertThat(
            fed.sql(
                "DROP TABLE fed.orders", "DROP TABLE IF EXISTS fed.orders", "SHOW TABLES IN fed"))
        .isEmpty();
    assertThat(spark.folder().resolve("orders/a.csv")).exists();
  }

  @Test
  void aDatasetWhoseFilesAreGoneCanBeShownAlteredAndDropped() throws IOException {
    Files.delete(spark.folder().resolve("orders/a.csv"));

    assertThat(fed.failure("SELECT * FROM fed.orders")).contains("orders/*.csv");
    assertThat(fed.failure("SELECT count(*) FROM fed.orders")).contains("orders/*.csv");
    assertThat(fed.sql("DESCRIBE fed.orders").get(0)).contains("unreadable");
    assertThat(fed.sql("SHOW CREATE TABLE fed.orders").get(0)).contains("skip_row");
    fed.sql(
        "ALTER TABLE fed.orders SET TBLPROPERTIES (max_errors = 5)",
        "ALTER TABLE fed.orders RENAME TO old",
        "REFRESH TABLE fed.old");
    assertThat(fed.sql("SHOW TBLPROPERTIES fed.old")).contains("max_errors|5");
    assertThat(
            fed.sql(
                "CREATE OR REPLACE TABLE fed.old USING esqlfed LOCATION '/gone'",
                "DROP TABLE fed.old",
                "SHOW TABLES IN fed"))
        .isEmpty();
  }

  @Test
  void aDamagedDefinitionIsNamedAndCanBeDropped() {
    Path file = spark.write("store/datasets/broken.json", "{");

    assertThat(fed.sql("SHOW TABLES IN fed")).containsExactly("lake|orders|false");
    assertThat(fed.failure("SELECT * FROM fed.broken")).contains("damaged", file.toString());
    fed.sql("DROP TABLE fed.broken");
    assertThat(file).doesNotExist();
  }

  @Test
  void aWriteIsRefused() {
    assertThatThrownBy(() -> fed.sql("INSERT INTO fed.orders VALUES (9, 'x')"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("does not support");
  }
}
