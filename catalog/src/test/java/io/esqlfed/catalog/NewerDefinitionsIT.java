package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.e2e.SparkExtension;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests what SQL statements do with definitions that a newer release stored. */
class NewerDefinitionsIT {
  private static final String DATASET =
      """
      {"format_version": 1, "data_source": "lake", "resource": "a.csv", "settings": {"later": 1}}""";
  private static final String DATA_SOURCE =
      """
      {"format_version": 1, "type": "s3", "settings": {"later": 1}}""";

  @RegisterExtension
  @Order(1)
  final SparkExtension spark = new SparkExtension();

  @RegisterExtension
  @Order(2)
  final CatalogExtension fed = new CatalogExtension(spark);

  private void assertRefused(String... statements) {
    assertThat(statements)
        .allSatisfy(
            statement ->
                assertThat(fed.failure(statement))
                    .contains("made by a newer esqlfed", "'later'")
                    .doesNotContain("damaged"));
  }

  @Test
  void aNewerDatasetAndItsDataSourceAreKeptUntilItIsDroppedByName() {
    fed.sql("CREATE NAMESPACE fed.lake");
    Path file = spark.write("store/datasets/next.json", DATASET);

    assertRefused(
        "SELECT * FROM fed.next",
        "CREATE OR REPLACE TABLE fed.lake.next USING esqlfed LOCATION '/b.csv'",
        "CREATE TABLE fed.default.next USING esqlfed LOCATION '/b.csv'",
        "ALTER TABLE fed.next SET TBLPROPERTIES (null_value = 'none')",
        "ALTER TABLE fed.next RENAME TO other",
        "DROP NAMESPACE fed.lake",
        "DROP NAMESPACE fed.lake CASCADE");
    fed.sql("DROP TABLE IF EXISTS fed.default.next");
    assertThat(file).hasContent(DATASET);

    fed.sql("DROP TABLE fed.lake.next", "DROP NAMESPACE fed.lake");
    assertThat(file).doesNotExist();
  }

  @Test
  void aNewerDataSourceIsNeitherUsedNorChanged() {
    fed.sql(
        "CREATE NAMESPACE fed.lake",
        "CREATE TABLE fed.lake.orders USING esqlfed LOCATION '$/a.csv'");
    Path file = spark.write("store/data_sources/lake.json", DATA_SOURCE);

    assertRefused(
        "SELECT * FROM fed.orders",
        "DESCRIBE NAMESPACE fed.lake",
        "ALTER NAMESPACE fed.lake SET PROPERTIES (auth = 'anonymous')",
        "CREATE TABLE fed.lake.other USING esqlfed LOCATION '/b.csv'");
    assertThatThrownBy(() -> fed.sql("CREATE NAMESPACE fed.lake"))
        .hasMessageContaining("SCHEMA_ALREADY_EXISTS");
    assertThat(file).hasContent(DATA_SOURCE);
  }
}
