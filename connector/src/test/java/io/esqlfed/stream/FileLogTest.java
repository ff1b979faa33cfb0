package io.esqlfed.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLogTest {
  @TempDir Path folder;

  private FileLog open() {
    return new FileLog(LocalStorage.INSTANCE, folder.toString());
  }

  private static List<StoredFile> filesOf(long entry) {
    return List.of(
        new StoredFile("/in/\"é\"\n" + entry, entry, -entry, entry % 2 == 0 ? null : "tag"));
  }

  private static void appendUpTo(FileLog log, int size) {
    for (long entry = log.size(); entry < size; entry++) {
      log.append(entry, filesOf(entry));
    }
  }

  private static List<LogEntry> entriesOf(FileLog log) {
    List<LogEntry> entries = new ArrayList<>();
    log.forEach(entries::add);
    return entries;
  }

  @Test
  void manyEntriesAreMergedIntoFewFilesAndReadBackTheSame() {
    appendUpTo(open(), 100);
    appendUpTo(open(), 256 + 2 * 16 + 3);

    assertThat(folder.toFile().list()).hasSize(1 + 2 + 3);
    assertThat(entriesOf(open()))
        .isEqualTo(
            LongStream.range(0, 291)
                .mapToObj(entry -> new LogEntry(entry, entry, filesOf(entry)))
                .toList());
    assertThat(open().between(254, 256)).extracting(LogEntry::number).containsExactly(255L, 256L);
  }

  @Test
  void largeEntriesAreNeverWrittenAgain() {
    var random = new Random(1);
    FileLog log = open();
    for (long entry = 0; entry < 17; entry++) {
      log.append(
          entry,
          random
              .longs(12_000)
              .mapToObj(id -> new StoredFile("/in/" + id, 1, random.nextLong()))
              .toList());
    }

    assertThat(folder.toFile().list()).hasSize(17);
  }

  @Test
  void aCrashBetweenAMergeAndItsDeletesRepeatsNoEntry() throws IOException {
    appendUpTo(open(), 15);
    Path part = folder.resolve("000000000003-000000000003.json.gz");
    byte[] content = Files.readAllBytes(part);
    appendUpTo(open(), 16);
    Files.write(part, content);

    assertThat(entriesOf(open())).hasSize(16);
    appendUpTo(open(), 17);
    assertThat(part).doesNotExist();
  }

  @Test
  void aSecondWriterOfAnEntryFails() {
    FileLog late = open();
    appendUpTo(open(), 1);

    assertThatThrownBy(() -> appendUpTo(late, 1)).isInstanceOf(EsqlfedException.class);
  }

  @Test
  void aMissingOrTruncatedEntryIsAnError() throws IOException {
    appendUpTo(open(), 3);
    Path second = folder.resolve("000000000001-000000000001.json.gz");
    Files.write(second, Arrays.copyOf(Files.readAllBytes(second), 50));
    assertThatThrownBy(() -> entriesOf(open())).hasMessageContaining(second + " is damaged");

    Files.delete(second);
    assertThatThrownBy(this::open).hasMessageContaining("lacks its entry 1");
  }
}
