package io.esqlfed.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.plan.SchemaResolver;
import io.esqlfed.read.Scans;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples are stores of each format version, which every later release must go on reading. */
class StoredSampleTest {
  private static final Path SAMPLE = Path.of("catalog/src/test/resources/store-v1");

  private static final Path LATEST = Path.of("catalog/src/test/resources/store-v2");

  private final Definitions sample =
      new Definitions(SAMPLE.toString(), SAMPLE.resolve("sample.key"), new Configuration(false));

  @Test
  void readsADataset() {
    DatasetDefinition orders = sample.dataset("orders");

    assertThat(orders.dataSource()).isEqualTo("lake");
    assertThat(orders.resource()).isEqualTo("s3://shop/orders/**/*.csv.gz");
    assertThat(orders.get(Settings.MAX_ERRORS)).isEqualTo(10);
    assertThat(orders.mappings().declared(false).get(0).source()).hasToString("placed");
  }

  @Test
  void aDatasetOfVersion1KeepsItsDottedColumns() {
    assertThat(schemaOf(sample.dataset("events")))
        .isEqualTo("struct<user.id:int,user.name:string>");
  }

  @Test
  void aDatasetOfVersion2HasStructs() {
    var latest = new Definitions(LATEST.toString(), null, new Configuration(false));

    assertThat(schemaOf(latest.dataset("events")))
        .isEqualTo("struct<user:struct<id:int,name:string>>");
  }

  @Test
  void aMigratedDatasetKeepsItsColumnsWhenItIsStoredAgain(@TempDir Path location) {
    Definitions copy = new Definitions(location.toString(), null, new Configuration(false));
    copy.putDataset("events", sample.dataset("events"));

    assertThat(schemaOf(copy.dataset("events"))).isEqualTo(schemaOf(sample.dataset("events")));
  }

  private static String schemaOf(DatasetDefinition definition) {
    return SchemaResolver.resolve(Scans.context(definition), null).schema().catalogString();
  }

  @Test
  void decryptsADataSourcesSecrets() {
    S3Access access =
        sample
            .dataSource("lake")
            .accessFor("lake", sample.dataset("orders"), new Keyring(SAMPLE.resolve("sample.key")));

    assertThat(access)
        .isEqualTo(
            new S3Access(
                "http://127.0.0.1:9000",
                true,
                null,
                new S3Credentials.Keys("sample-access", "sample-secret", null)));
  }

  @Test
  void writesTheSameFormat(@TempDir Path location) {
    Definitions copy = new Definitions(location.toString(), null, new Configuration(false));
    copy.putDataSource("lake", Json.object().put("type", "s3"), Author.DRIVER);
    copy.putDataSource("ci", sample.dataSource("ci").toStoredJson(), Author.DRIVER);
    copy.putDataset("orders", sample.dataset("orders"));

    assertThat(location.resolve("datasets/orders.json"))
        .hasSameTextualContentAs(LATEST.resolve("datasets/orders.json"));
    assertThat(location.resolve("data_sources/ci.json"))
        .hasSameTextualContentAs(SAMPLE.resolve("data_sources/ci.json"));
  }
}
