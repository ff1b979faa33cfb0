package io.esqlfed.plan;

import static io.esqlfed.plan.InventedDataset.DECLARED;
import static io.esqlfed.plan.InventedDataset.definition;
import static io.esqlfed.plan.InventedDataset.is;
import static io.esqlfed.storage.InventedStorage.ROOT;
import static io.esqlfed.storage.InventedStorage.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.dataset.Limits;
import io.esqlfed.filter.Predicate;
import io.esqlfed.read.Scans;
import io.esqlfed.storage.InventedStorage;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFoldersTest {
  private static final String FILE = "lake/t/data/k=1/a.parquet";

  private final InventedStorage storage = new InventedStorage(true);

  @ParameterizedTest
  @CsvSource({
    "Delta, _delta_log, 0.json",
    "Hudi, .hoodie, hoodie.properties",
    "Iceberg, metadata, v1.metadata.json",
    "Iceberg, metadata, 00003-5f1c0e52-7a3b-4d19-9c2e-0b6f8a41d7e3.gz.metadata.json",
    "Iceberg, metadata, 5f1c0e52-7a3b-4d19-9c2e-0b6f8a41d7e3-m0.avro"
  })
  void anyPartOfATableIsRefusedUntilTheAdviceIsTaken(String format, String marker, String inside) {
    for (boolean isFlat : List.of(true, false)) {
      var store = new InventedStorage(isFlat).with(FILE, "lake/t/" + marker + "/" + inside);
      for (String resource :
          List.of("lake", "lake/t", "**/*.parquet", "lake/t/d*/*/*", "lake/t/data/k=1", FILE)) {
        assertThatThrownBy(() -> InventedDataset.of(store, resource, "file_exclusions", "[]"))
            .as(resource)
            .hasMessageContainingAll(format, ROOT + "lake/t/" + marker, "table_folders=read");
        assertThat(
                InventedDataset.of(store, resource, "table_folders", "read")
                    .select(Predicate.all()))
            .containsExactly(FILE);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t/**/*.parquet", "t/data", "t/data/a.parquet"})
  void ordinaryFoldersNamedDataAndMetadataAreRead(String resource) {
    storage.with("t/data/a.parquet", "t/metadata/sales.metadata.json", "t/metadata/notes.avro");

    assertThat(files(resource)).containsExactly("t/data/a.parquet");
  }

  @Test
  void aTableBesideTheFilesIsNoReasonToRefuseThem() {
    storage.with("plain/a.parquet", "t/b.parquet", "t/_delta_log/0.json");

    assertThat(files("**/a.parquet")).containsExactly("plain/a.parquet");
  }

  @Test
  void textAndCheckpointsUnderATableAreRead() {
    storage.with("t/export/a.csv", "t/_delta_log/10.checkpoint.parquet");

    assertThat(files("t/export")).containsExactly("t/export/a.csv");
    assertThat(files("t/_delta_log/*.parquet")).hasSize(1);
  }

  @Test
  void anExplicitFormatMakesParquetOfAnyName() {
    storage.with("t/k=1/a", "t/_delta_log/0.json");

    assertThatThrownBy(() -> files("t/k=1", "format", "parquet")).hasMessageContaining("Delta");
  }

  @ParameterizedTest
  @CsvSource({"2026, _delta_log/0.json", "data, metadata/v1.metadata.json"})
  void aSampleThatStopsBeforeTheMarkerIsRefused(String folder, String marker) {
    storage.with("l/t/" + folder + "/a.parquet", "l/t/" + folder + "/b.parquet", "l/t/" + marker);

    assertThatThrownBy(() -> files("l", "mappings", DECLARED, "partition_sample_size", "1"))
        .hasMessageContaining("table_folders=read");
  }

  @Test
  void aScanIsRefusedWhenItsFilterLeadsIntoATable() {
    storage.with("k=1/a.parquet", "k=1/b.parquet", "k=2/a.parquet", "k=2/_delta_log/0.json");
    var dataset =
        InventedDataset.of(storage, "**", "mappings", DECLARED, "partition_sample_size", "1");

    assertThat(dataset.select(is("k", Predicate.Operator.EQ, 1L))).hasSize(2);
    assertThatThrownBy(() -> dataset.select(is("k", Predicate.Operator.EQ, 2L)))
        .hasMessageContaining("k=2/_delta_log");
  }

  @Test
  void aTablesMetadataIsNotDataWhenAFilterSkipsEveryPartition() {
    storage.with(FILE, "lake/t/metadata/v1.metadata.json");
    var dataset = InventedDataset.of(storage, "lake/t", "table_folders", "read");

    assertThat(dataset.select(Predicate.all())).containsExactly(FILE);
    assertThat(dataset.select(is("k", Predicate.Operator.EQ, 2L))).isEmpty();
  }

  @Test
  void aCachedListingDoesNotLiftTheRefusal() {
    storage.with("t/a.parquet", "t/_delta_log/0.json");
    Limits anHour = Limits.from(key -> Optional.of("1h").filter(it -> key.endsWith("listing_ttl")));
    DatasetFiles.discover(Scans.context(definition("t", "table_folders", "read"), storage, anHour));

    assertThatThrownBy(() -> DatasetFiles.discover(Scans.context(definition("t"), storage, anHour)))
        .hasMessageContaining("Delta");
  }

  @Test
  void refreshingADatasetFindsThatItsParentBecameATable() {
    storage.with("t/k=1/a.parquet");
    assertThat(files("t/k=1")).hasSize(1);

    storage.with("t/_delta_log/0.json");
    DatasetFiles.invalidate(definition("t/k=1"));

    assertThatThrownBy(() -> files("t/k=1")).hasMessageContaining("Delta");
  }

  private List<String> files(String resource, String... settings) {
    return names(InventedDataset.of(storage, resource, settings).files().files());
  }
}
