package io.esqlfed.plan;

import static io.esqlfed.plan.InventedDataset.DECLARED;
import static io.esqlfed.plan.InventedDataset.definition;
import static io.esqlfed.storage.InventedStorage.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.filter.Predicate;
import io.esqlfed.read.Scans;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.InventedStorage;
import io.esqlfed.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetFilesTest {
  private final InventedStorage storage = new InventedStorage(true);

  @Test
  void theFilesFoundDecideTheFormatAndEmptyOnesAreIgnored() {
    storage.with("d/a.jsonl", "d/b.JSON.zst").add("d/0.csv", 0, 0).add("d/done", 0, 0);

    DatasetFiles files = discover("d");

    assertThat(files.format()).isEqualTo(Format.NDJSON);
    assertThat(names(files.files())).containsExactly("d/a.jsonl", "d/b.JSON.zst");
  }

  @ParameterizedTest
  @CsvSource({"auto, b.tsv", "auto, b.log", "csv, b.parquet", "csv, b.tsv.gz"})
  void aFileThatDoesNotFitTheFormatIsNamed(String format, String badValue) {
    storage.with("a.csv", badValue);

    assertThatThrownBy(() -> discover("*", "format", format))
        .hasMessageContainingAll(badValue, "format");
  }

  @Test
  void aFoldersNameSaysNothingOfItsFiles() {
    storage.with("export.csv/part-0.parquet");

    assertThat(discover("export.csv").format()).isEqualTo(Format.PARQUET);
  }

  @Test
  void anExplicitFormatTakesUnknownExtensions() {
    storage.with("a.log.gz", "b");

    assertThat(discover("*", "format", "tsv").files()).hasSize(2);
  }

  @Test
  void settingsAreCheckedAgainstTheFormatFound() {
    storage.with("d/a.parquet");

    assertThatThrownBy(() -> discover("d", "delimiter", ";")).hasMessageContaining("delimiter");
  }

  @ParameterizedTest
  @CsvSource({
    "list, asc, c a b",
    "list, desc, b a c",
    "name, asc, a b c",
    "name, desc, c b a",
    "mtime, asc, b a c",
    "mtime, desc, a c b"
  })
  void ordersFilesAsAsked(String sortBy, String order, String expected) {
    storage.add("a.csv", 1, 5).add("b.csv", 1, 0).add("c.csv", 1, 5);

    DatasetFiles files = discover("c.csv,*.csv", "file_sort_by", sortBy, "file_order", order);

    assertThat(String.join(" ", names(files.files())).replace(".csv", "")).isEqualTo(expected);
  }

  @Test
  void theFirstScanReusesTheSchemasListingAndLaterOnesListAgain() {
    var dataset = InventedDataset.of(storage.with("a.csv"), "*");
    storage.with("b.csv").takeRequests();

    assertThat(dataset.select(Predicate.all())).containsExactly("a.csv");
    assertThat(storage.takeRequests()).isEmpty();
    assertThat(dataset.select(Predicate.all())).containsExactly("a.csv", "b.csv");

    storage.with("c.parquet");
    assertThatThrownBy(() -> dataset.select(Predicate.all())).hasMessageContaining("c.parquet");
  }

  @ParameterizedTest
  @CsvSource({"4999, a.csv", "5000, a.csv b.csv"})
  void theSchemasListingServesForFiveSeconds(long millis, String expected) {
    var now = new AtomicLong();
    var files =
        new DatasetFiles(
            Scans.context(definition("*"), storage.with("a.csv"), Limits.DEFAULT),
            () -> Instant.ofEpochMilli(now.get()),
            null,
            null);
    var dataset = InventedDataset.of(files, Scans.context(definition("**")), List.of());
    storage.with("b.csv");
    now.set(millis);

    assertThat(String.join(" ", dataset.select(Predicate.all()))).isEqualTo(expected);
  }

  @Test
  void scansThatListDifferentFoldersAgreeOnThoseThatTheyShare() {
    storage.with("k=1/a.csv", "k=2/a.csv", "k=4/a.csv");
    var dataset =
        InventedDataset.of(storage, "**", "mappings", DECLARED, "partition_sample_size", "1");
    var query = new QueryListings();
    Predicate some = InventedDataset.is("k", Predicate.Operator.LE, 1L);
    assertThat(dataset.select(some, query)).containsExactly("k=1/a.csv");

    storage.with("k=0/new.csv", "k=1/new.csv").takeRequests();
    assertThat(dataset.select(some, query)).containsExactly("k=1/a.csv");
    assertThat(storage.takeRequests()).isEmpty();
    assertThat(dataset.select(Predicate.all(), query))
        .containsExactly("k=1/a.csv", "k=2/a.csv", "k=4/a.csv");

    assertThat(dataset.select(some)).containsExactly("k=0/new.csv", "k=1/a.csv", "k=1/new.csv");
  }

  @Test
  void aListingIsReusedWithinItsTimeToLiveUntilForgotten() {
    DatasetDefinition definition = definition("*.csv");
    Limits anHour = limits("listing_ttl", "1h");
    DatasetFiles.discover(Scans.context(definition, storage.with("a.csv"), anHour));
    storage.with("b.csv");

    assertThat(DatasetFiles.discover(Scans.context(definition, storage, anHour)).files())
        .hasSize(1);
    assertThat(DatasetFiles.discover(Scans.context(definition, storage, Limits.DEFAULT)).files())
        .hasSize(2);
    Storage otherCredentials = new InventedStorage(true).with("x.csv");
    assertThat(
            names(
                DatasetFiles.discover(Scans.context(definition, otherCredentials, anHour)).files()))
        .containsExactly("x.csv");

    DatasetFiles.invalidate(definition);
    assertThat(DatasetFiles.discover(Scans.context(definition, storage, anHour)).files())
        .hasSize(2);
  }

  @Test
  void theLimitOnFilesCountsWhatAPrunedListingKeeps() {
    storage.with("k=1/a.csv", "k=2/a.csv", "k=3/a.csv");
    Supplier<InventedDataset> load =
        () ->
            InventedDataset.of(
                storage,
                definition("**", "mappings", DECLARED),
                limits("max_discovered_files", "2"));

    assertThat(load.get().select(InventedDataset.is("k", Predicate.Operator.GT, 1L))).hasSize(2);
    assertThatThrownBy(() -> load.get().select(Predicate.all()))
        .hasMessageContaining("max_discovered_files");
  }

  @Test
  void aScanCountsWhatItPruned() {
    var dataset = InventedDataset.of(storage.add("k=1/a.csv", 10, 0).add("k=2/a.csv", 7, 0), "**");

    ScanFiles scan =
        dataset
            .files()
            .select(
                dataset.columns(),
                InventedDataset.is("k", Predicate.Operator.EQ, 1L),
                new QueryListings());

    assertThat(scan)
        .extracting(ScanFiles::skippedFiles, ScanFiles::skippedBytes)
        .containsExactly(1L, 7L);
  }

  private DatasetFiles discover(String resource, String... settings) {
    return InventedDataset.of(storage, resource, settings).files();
  }

  private static Limits limits(String name, String value) {
    return Limits.from(
        key -> Optional.of(value).filter(unused -> key.equals("spark.esqlfed." + name)));
  }
}
