package io.esqlfed.catalog.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.esqlfed.EsqlfedException;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import io.esqlfed.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionsTest {
  @TempDir Path root;
  private Path location;
  private Definitions store;

  @BeforeEach
  void openStore() {
    location = root.resolve("store");
    store = new Definitions(location.toString(), null, new Configuration(false));
  }

  @Test
  void aLocationThatIsAFileIsAnErrorAndNotAnEmptyCatalog() throws IOException {
    Files.writeString(location, "text");

    assertThatThrownBy(store::datasets)
        .hasMessageContainingAll(location.toString(), "NotDirectory");
  }

  private static DatasetDefinition in(String dataSource) {
    return DatasetDefinition.of(Map.of("data_source", dataSource, "resource", "s3://shop/*.csv"));
  }

  private void addDataSource(String name) {
    store.putDataSource(name, Json.object().put("type", "s3"), Author.DRIVER);
  }

  @Test
  void anEmptyLocationIsAnEmptyCatalogAndIsNotCreatedByReading() {
    assertThat(store.datasets().readable()).isEmpty();
    assertThat(store.hasDataSource("default")).isTrue();
    assertThat(location).doesNotExist();
  }

  @Test
  void aDatasetNeedsItsDataSource() {
    assertThatThrownBy(() -> store.putDataset("orders", in("lake")))
        .isInstanceOf(UnknownNameException.class)
        .hasMessageContaining("data source named 'lake'");
  }

  @Test
  void aMalformedPatternIsNotStored() {
    DatasetDefinition malformed = DatasetDefinition.of(Map.of("resource", "/logs/[a.csv"));

    assertThat(
            catchThrowableOfType(SettingException.class, () -> store.putDataset("logs", malformed))
                .keys())
        .containsExactly("resource");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ".",
        "..",
        "../x",
        "a/b",
        "a\\b",
        "/tmp/x",
        "Orders",
        "a b",
        "a\u00a0b",
        "a\nb",
        "a\0",
        "-a",
        "_a",
        "+a",
        "a*",
        "a?",
        "a\"",
        "a<",
        "a>",
        "a|",
        "a,",
        "a#",
        "c:a",
        "a\ud800"
      })
  void refusesABadNameAndWritesNothing(String name) {
    assertThat(
            catchThrowableOfType(
                    SettingException.class, () -> store.putDataset(name, in("default")))
                .keys())
        .containsExactly("name");
    assertThatThrownBy(() -> addDataSource(name)).hasMessageContaining("Invalid data source name");
    assertThat(root).isEmptyDirectory();
  }

  @Test
  void aNameCannotReadOrDeleteOutsideItsFolder() throws IOException {
    store.putDataset("orders", in("default"));
    Path outside =
        Files.copy(location.resolve("datasets/orders.json"), root.resolve("outside.json"));

    assertThat(store.findDataset("../../outside")).isEmpty();
    assertThatThrownBy(() -> store.deleteDatasets(List.of("../../outside")))
        .isInstanceOf(UnknownNameException.class);
    assertThat(outside).exists();
  }

  @Test
  void theLongestNameIsCountedInBytes() {
    String longest = "é".repeat(120);
    store.putDataset(longest, in("default"));

    assertThat(store.datasets().readable()).containsOnlyKeys(longest);
    assertThatThrownBy(() -> store.putDataset(longest + "a", in("default")))
        .hasMessageContaining("240 bytes");
  }

  @Test
  void deletesNothingWhenOneNameIsUnknown() {
    store.putDataset("orders", in("default"));
    addDataSource("lake");

    assertThatThrownBy(() -> store.deleteDatasets(List.of("orders", "typo")))
        .isInstanceOf(UnknownNameException.class)
        .hasMessageContaining("typo");
    assertThatThrownBy(() -> store.deleteDataSources(List.of("lake", "typo")))
        .isInstanceOf(UnknownNameException.class);
    assertThat(store.findDataset("orders")).isPresent();
    assertThat(store.hasDataSource("lake")).isTrue();
  }

  @Test
  void aDataSourceInUseGoesOnlyWithItsDatasets() {
    addDataSource("idle");
    addDataSource("lake");
    store.putDataset("orders", in("lake"));
    store.putDataset("local", in("default"));

    assertThatThrownBy(() -> store.deleteDataSources(List.of("idle", "lake")))
        .isInstanceOf(InUseException.class)
        .hasMessageContainingAll("lake", "orders");
    store.deleteDataSourceAndDatasets("lake");

    assertThat(store.dataSourceNames()).containsExactly("idle");
    assertThat(store.datasets().readable()).containsOnlyKeys("local");
  }

  @Test
  void theDefaultDataSourceIsFixed() {
    assertThatThrownBy(() -> addDataSource("default")).hasMessageContaining("cannot be changed");
    assertThatThrownBy(() -> store.deleteDataSourceAndDatasets("default"))
        .hasMessageContaining("cannot be changed");
  }

  @ParameterizedTest
  @CsvSource({"taken, default", "Bad, default", "free, nowhere"})
  void aRefusedMoveChangesNothing(String newName, String newDataSource) {
    store.putDataset("orders", in("default"));
    store.putDataset("taken", DatasetDefinition.of(Map.of("resource", "/other")));
    Inventory<DatasetDefinition> before = store.datasets();

    assertThatThrownBy(() -> store.moveDataset("orders", newName, newDataSource))
        .isInstanceOf(EsqlfedException.class);
    assertThat(store.datasets()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"format_version\": 1, \"reso",
        "[]",
        "{\"resource\": \"d\"}",
        "{\"format_version\": 1}",
        "ÿ"
      })
  void aDamagedFileHidesNoOtherAndCanBeReplaced(String content) throws IOException {
    store.putDataset("orders", in("default"));
    Files.writeString(location.resolve("datasets/broken.json"), content, ISO_8859_1);

    assertThat(store.datasets().readable()).containsOnlyKeys("orders");
    assertThat(store.datasets().unreadable().get("broken"))
        .hasMessageContainingAll("damaged", "broken.json");
    store.putDataset("broken", in("default"));
    assertThat(store.datasets().unreadable()).isEmpty();
  }

  @Test
  void whatIsNotADefinitionIsIgnored() throws IOException {
    Files.createDirectories(location.resolve("datasets/folder.json"));
    Files.writeString(location.resolve("datasets").resolve(Storage.temporaryName()), "{");

    assertThat(store.datasets().readable()).isEmpty();
    assertThat(store.datasets().unreadable()).isEmpty();
  }

  /** Stores a definition whose single quotes stand for double ones. */
  private Path store(String file, String json) throws IOException {
    Files.createDirectories(location.resolve(file).getParent());
    return Files.writeString(location.resolve(file), json.replace('\'', '"'));
  }

  private static void assertNewer(ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContainingAll("'next' was made by a newer esqlfed", "Upgrade", "next.json")
        .hasMessageNotContaining("damaged");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "3, 'resource': 'd'",
        "1, 'resource': 'd', 'later': 1",
        "1, 'later_resource': 'd'",
        "1, 'resource': ['d', 'e']",
        "1, 'resource': 'd', 'settings': {'later': 1}",
        "1, 'resource': 'd', 'settings': {'format': 'later'}",
        "1, 'resource': 'd', 'settings': {'error_mode': {'later': 1}}",
        "1, 'resource': 'd.parquet', 'settings': {'delimiter': ';'}",
        "1, 'resource': 'd', 'mappings': {'later': true}",
        "1, 'resource': 'd', 'mappings': {'dynamic': 'later'}",
        "1, 'resource': 'd', 'mappings': {'properties': {'a': {'type': 'later'}}}",
        "1, 'resource': 'd', 'mappings': {'properties': {'a': {'type': 'long', 'later': 1}}}"
      })
  void aNewerDatasetIsKeptWithItsDataSource(String fields) throws IOException {
    addDataSource("idle");
    addDataSource("lake");
    store.putDataset("orders", in("lake"));
    Path file =
        store("datasets/next.json", "{'data_source': 'lake', 'format_version': " + fields + "}");
    String stored = Files.readString(file);

    assertNewer(() -> store.dataset("next"));
    assertNewer(() -> store.putDataset("next", in("default")));
    assertNewer(() -> store.deleteDataSources(List.of("lake")));
    assertNewer(() -> store.deleteDataSourceAndDatasets("lake"));
    assertThatThrownBy(() -> store.moveDataset("orders", "next", "lake"))
        .isInstanceOf(NameTakenException.class);
    store.deleteDataSources(List.of("idle"));

    assertThat(file).hasContent(stored);
    assertThat(store.dataSourceNames()).containsExactly("lake");
    assertThat(store.datasets().readable()).containsOnlyKeys("orders");
  }

  @Test
  void aNewerDatasetThatNamesNoDataSourceMayNeedAny() throws IOException {
    addDataSource("lake");
    store("datasets/next.json", "{'format_version': 3, 'sources': ['lake']}");

    assertNewer(() -> store.deleteDataSources(List.of("lake")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2, 'type': 's3'",
        "1, 'type': 'later'",
        "1, 'type': 's3', 'later': 1",
        "1, 'type': 's3', 'settings': {'later': 'hunter2'}",
        "1, 'type': 's3', 'settings': {'auth': 'later'}",
        "1, 'type': 's3', 'settings': {'access_key': 'env:A', 'secret_key': 'later:hunter2'}"
      })
  void aNewerDataSourceIsNeitherReadNorOverwritten(String fields) throws IOException {
    Path file = store("data_sources/next.json", "{'format_version': " + fields + "}");
    String stored = Files.readString(file);

    assertNewer(() -> store.storage(in("next")));
    assertNewer(() -> addDataSource("next"));
    assertNewer(() -> store.putDataset("orders", in("next")));

    assertThat(file).hasContent(stored);
    assertThat(store.dataSources().unreadable().get("next")).hasMessageNotContaining("hunter2");
  }
}
