package io.esqlfed.catalog.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.s3.S3Access;
import io.esqlfed.storage.s3.S3Credentials;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample is a store of format version 1, which every later release must go on reading. */
class StoredSampleTest {
  private static final Path SAMPLE = Path.of("catalog/src/test/resources/store-v1");

  private final Definitions sample =
      new Definitions(SAMPLE.toString(), SAMPLE.resolve("sample.key"), new Configuration(false));

  @Test
  void readsADataset() {
    DatasetDefinition orders = sample.dataset("orders");

    assertThat(orders.dataSource()).isEqualTo("lake");
    assertThat(orders.resource()).isEqualTo("s3://shop/orders/**/*.csv.gz");
    assertThat(orders.get(Settings.MAX_ERRORS)).isEqualTo(10);
    assertThat(orders.mappings().columns().get(0).source()).hasToString("placed");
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

    for (String file : List.of("datasets/orders.json", "data_sources/ci.json")) {
      assertThat(location.resolve(file)).hasSameTextualContentAs(SAMPLE.resolve(file));
    }
  }
}
