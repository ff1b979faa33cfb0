package io.esqlfed.indexing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Aggregate;
import io.esqlfed.index.ChunkEntry;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.index.IndexedScan;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.local.LocalStorage;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexUpdateTest {
  private static final List<ColumnPath> ID = List.of(ColumnPath.of("id"));

  @TempDir Path root;
  private final IndexedFiles files = new IndexedFiles();

  private IndexFolder folder(String name) {
    return new IndexFolder(LocalStorage.INSTANCE, root.resolve(name).toString());
  }

  private void put(String name, int first) {
    files.put(
        name,
        IntStream.range(first, first + 30)
            .mapToObj("{\"id\":%d}\n"::formatted)
            .collect(Collectors.joining()));
  }

  private List<String> freshEntries() {
    IndexFolder fresh = folder(UUID.randomUUID().toString());
    files.update(fresh, ID);
    return IndexedFiles.entriesIn(fresh);
  }

  @Test
  void anUpdateReadsOnlyNewAndChangedFilesAndLeavesOneSegmentOfTodays() {
    IndexFolder folder = folder("index");
    Stream.of("a", "b", "c").forEach(name -> put(name + ".ndjson", 0));
    files.update(folder, ID);
    put("b.ndjson", 100);
    files.remove("c.ndjson");
    files.put("d.ndjson", "{\"id\":1,\"rare\":true}\n");
    files.opened.clear();

    assertThat(files.update(folder, ID).reads()).isEqualTo(2);

    assertThat(files.opened).containsOnly("logs/b.ndjson", "logs/d.ndjson");
    assertThat(folder.list().segments()).hasSize(1);
    assertThat(IndexedFiles.entriesIn(folder)).isEqualTo(freshEntries());
    List<StoredFile> segments = folder.list().segments();
    assertThat(files.update(folder, ID).reads()).isZero();
    assertThat(folder.list().segments()).isEqualTo(segments);
  }

  @Test
  void anUpdateThatIsKilledAtAnyWriteLeavesRightAnswersAndTheNextOneFinishes() {
    int kills = 0;
    for (boolean isKilled = true; isKilled; kills++) {
      IndexFolder folder = folder("index-" + kills);
      Stream.of("b", "c", "d").forEach(name -> files.remove(name + ".ndjson"));
      put("a.ndjson", 0);
      put("b.ndjson", 100);
      put("c.ndjson", 200);
      files.update(folder, ID);
      files.remove("b.ndjson");
      put("c.ndjson", 300);
      put("d.ndjson", 400);

      var dying = new IndexFolder(dyingAfter(kills), folder.location());
      isKilled = catchThrowable(() -> files.update(dying, ID)) instanceof Killed;

      assertThat(answeredAndUnread(folder).get(0)).isPositive();
      files.update(folder, ID);
      assertThat(answeredAndUnread(folder)).containsExactly(90L, 0L);
      assertThat(IndexedFiles.entriesIn(folder)).isEqualTo(freshEntries());
    }
    assertThat(kills).isGreaterThan(4);
    assertThat(files.warnings).isEmpty();
  }

  /** Each row is a chunk, and their entries together are more than may wait for the schema. */
  @Test
  void everyChunkOfAFileWithVeryManyGetsItsSchema() {
    IndexFolder folder = folder("index");
    String row =
        IntStream.range(0, 500)
            .mapToObj("\"c%d\":1"::formatted)
            .collect(Collectors.joining(",", "{", "}\n"));
    files.put("a.ndjson", row.repeat(2000));

    files.update(folder, List.of());

    List<ChunkEntry> entries =
        folder.list().segments().stream()
            .flatMap(
                segment -> SegmentCheck.entriesOf(folder.storage(), segment).orElseThrow().stream())
            .toList();
    assertThat(entries).hasSize(2000).allMatch(entry -> entry.schema() != null);
    assertThat(entries.stream().mapToLong(entry -> entry.withSchema(null).weight()).sum())
        .isGreaterThan(IndexingJob.MAX_WAITING_WEIGHT);
  }

  @Test
  void aSegmentOfANewerReleaseIsNeitherUsedNorDeleted() throws IOException {
    IndexFolder folder = folder("index");
    put("a.ndjson", 0);
    files.update(folder, ID);
    Path segment = Path.of(folder.list().segments().get(0).path());
    Path newer = Files.move(segment, segment.resolveSibling("segment-v2-1.parquet"));

    assertThat(files.index(folder).segments()).isEmpty();
    assertThatThrownBy(() -> files.update(folder, ID)).hasMessageContaining("newer esqlfed");
    assertThat(newer).exists();
  }

  /**
   * Returns the rows that the index counts and those that it leaves to be read, which must be all
   * 90.
   */
  private List<Long> answeredAndUnread(IndexFolder folder) {
    DatasetIndex index = files.index(folder);
    ResolvedDataset dataset = files.resolve(index);
    IndexedScan.Answers answers =
        new IndexedScan(
                index,
                dataset.scanSpec(dataset.schema(), Predicate.all(), Long.MAX_VALUE),
                dataset.allFiles())
            .answer(List.of(new Aggregate(Aggregate.Operation.ROWS, -1)));
    long answered = answers.totals().stream().mapToLong(totals -> (Long) totals.get(0)).sum();
    long unread =
        answers.remainder().splits().stream()
            .mapToLong(split -> 30 * split.range().length() / split.file().length())
            .sum();
    assertThat(answered + unread).isEqualTo(90);
    return List.of(answered, unread);
  }

  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** Returns local storage whose process dies in place of its write or delete of that number. */
  private static Storage dyingAfter(int changes) {
    var left = new AtomicInteger(changes);
    return (Storage)
        Proxy.newProxyInstance(
            Storage.class.getClassLoader(),
            new Class<?>[] {Storage.class},
            (proxy, method, arguments) -> {
              if (Set.of("write", "delete").contains(method.getName())
                  && left.getAndDecrement() <= 0) {
                throw new Killed();
              }
              return method.invoke(LocalStorage.INSTANCE, arguments);
            });
  }
}
