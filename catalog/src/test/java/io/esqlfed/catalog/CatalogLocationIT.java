package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.e2e.SparkExtension;
import java.nio.file.Path;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests how a session, or a reader without the plugin, finds the store. */
class CatalogLocationIT {
  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  @BeforeEach
  void defineOrders() {
    spark.write("a.csv", "id,item\n1,pen\n2\n");
    fed.sql(
        "CREATE NAMESPACE fed.lake WITH PROPERTIES (access_key = 'id', secret_key = 'secret')",
        "CREATE TABLE fed.lake.orders USING esqlfed OPTIONS (resource '$/a.csv', error_mode 'skip_row')");
  }

  private static DataFrameReader withoutPlugin() {
    return SparkExtension.newSession().read().format("esqlfed");
  }

  @Test
  void aReaderNeedsNoPluginAndMayOverrideSettings() {
    var reader =
        withoutPlugin().option("catalog_location", fed.location()).option("dataset", "orders");

    assertThat(SparkExtension.failure(reader::load)).contains("catalog_key_file");
    reader.option("catalog_key_file", fed.keyFile().toString());
    assertThat(SparkExtension.rows(reader.load())).containsExactly("1|pen");
    assertThat(SparkExtension.rows(reader.option("pad_short_rows", true).load()))
        .containsExactly("1|pen", "2|null");
    assertThat(SparkExtension.failure(reader.option("dataset", "typo")::load))
        .contains("no dataset named 'typo'");
  }

  @Test
  void aReaderUsesTheSessionsOnlyCatalog() {
    assertThat(SparkExtension.rows(spark.reader("dataset", "orders").load()))
        .containsExactly("1|pen");

    spark.session().conf().set("spark.sql.catalog.second", EsqlfedCatalog.class.getName());
    assertThat(SparkExtension.failure(() -> spark.reader("dataset", "orders").load()))
        .contains("several", "catalog_location");
  }

  @Test
  void aDataSourceNeverFallsBackToTheClustersCredentials() {
    assertThat(
            SparkExtension.failure(
                () -> withoutPlugin().option("data_source", "lake").load(spark.path("a.csv"))))
        .contains("'lake' needs a catalog");
  }

  @Test
  void theDefaultLocationIsInTheWarehouse() {
    spark.session().conf().set("spark.sql.catalog.plain", EsqlfedCatalog.class.getName());

    fed.sql("CREATE OR REPLACE TABLE plain.kept USING esqlfed LOCATION '$/a.csv'");

    assertThat(Path.of("target/warehouse/esqlfed/datasets/kept.json"))
        .content()
        .contains(spark.path("a.csv"));
    fed.sql("DROP TABLE plain.kept");
  }

  @Test
  void aMistypedCatalogOptionIsRefused() {
    spark.session().conf().set("spark.sql.catalog.typo", EsqlfedCatalog.class.getName());
    spark.session().conf().set("spark.sql.catalog.typo.locaton", fed.location());

    assertThat(fed.failure("SHOW TABLES IN typo")).contains("locaton", "location");
  }
}
