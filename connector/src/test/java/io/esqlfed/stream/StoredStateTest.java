package io.esqlfed.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.Scans;
import io.esqlfed.schema.KeyType;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the state in format version 1. Never edit the sample, because users have files like it. */
class StoredStateTest {
  private static final Path SAMPLE =
      Path.of("src/test/resources/io/esqlfed/stream/state-1").toAbsolutePath();

  @TempDir Path folder;

  @BeforeEach
  void copySample() throws IOException {
    FileUtils.copyDirectory(SAMPLE.toFile(), folder.toFile());
  }

  @Test
  void theLogHasEveryFileWithItsBatchAndGoesOn() {
    var log = new FileLog(LocalStorage.INSTANCE, folder + "/sources/0");
    List<LogEntry> expected =
        new ArrayList<>(
            List.of(
                new LogEntry(0, null, List.of(new StoredFile("/landing/old.json", 9, 1, "7:8")))));
    for (long entry = 1; entry <= 17; entry++) {
      expected.add(
          new LogEntry(
              entry,
              entry - 1,
              List.of(
                  new StoredFile(
                      "s3://landing/é " + entry + ".json",
                      entry,
                      1_000_000_000 * entry,
                      entry == 17 ? null : "\"tag\""))));
    }
    StoredFile last = expected.get(17).files().get(0);
    var mended = new StoredFile(last.path(), 1, 2, "new");
    expected.add(
        new LogEntry(
            18,
            null,
            List.of(),
            List.of(
                new LogEntry.Amendment(17, last, mended),
                new LogEntry.Amendment(17, mended, null))));
    expected.add(log.append(17L, List.of()));

    List<LogEntry> entries = new ArrayList<>();
    new FileLog(LocalStorage.INSTANCE, folder + "/sources/0").forEach(entries::add);
    assertThat(entries).isEqualTo(expected);
  }

  @Test
  void theTypesOfTheKeysAreRead() {
    var keys = new KeyTypeRecord(LocalStorage.INSTANCE, folder + "/sources/0");

    assertThatThrownBy(() -> keys.check(Map.of("day", KeyType.STRING)))
        .hasMessageContaining("day was INT");
  }

  @Test
  void theSchemaAndTheNoteOfNewFieldsAreRead() {
    var location = new SchemaLocation(LocalStorage.INSTANCE, folder + "/schemas");
    List<StoredFile> noted = new ArrayList<>();
    location.takeNotes(noted::addAll);
    DatasetContext context = Scans.context(DatasetDefinition.of(Map.of("resource", "/landing")));

    ResolvedDataset dataset =
        new SchemaLoader(context, null, location, DatasetIndex.NONE, warning -> {}).forStream();

    assertThat(noted).containsExactly(new StoredFile("/landing/new.json", 5, 6));
    assertThat(dataset.format()).isEqualTo(Format.NDJSON);
    assertThat(dataset.schema().catalogString())
        .isEqualTo(
            "struct<id:bigint,user:struct<name:string,since:date>,items:array<struct<sku:string>>,day:int>");
  }
}
