package io.esqlfed.index;

import io.esqlfed.read.ScanSpec;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;

/** Matches the index's entries to the listed files, under the settings and columns of a scan. */
public final class Coverage {
  /** Says how much of a file the index covers or, if nothing, why. */
  public enum IndexState {
    NEW,
    CHANGED,
    OTHER_SETTINGS,
    OTHER_COLUMNS,
    PARTIAL,
    INDEXED
  }

  private final Map<String, List<IndexedChunk>> chunks = new HashMap<>();
  private final Map<String, IndexState> nearest = new HashMap<>();

  /**
   * Takes the newest entries that hold.
   *
   * @param read says which of the scan's columns may be decoded
   * @param isWanted may refuse further entries
   */
  public Coverage(
      DatasetIndex index,
      ScanSpec spec,
      List<StoredFile> files,
      IntPredicate read,
      java.util.function.Predicate<IndexedChunk> isWanted) {
    if (index.segments().isEmpty()) {
      return;
    }
    var settings = ReadingSettings.of(index.context(), spec);
    List<IndexedColumn> columns = IndexedColumn.of(spec.partitions());
    Map<String, StoredFile> listed = byIdentity(files);
    Map<IndexSegment, ColumnFit> fits = new HashMap<>();
    for (IndexSegment segment : index.segments()) {
      boolean hasSettings = segment.layout().settings().equals(settings);
      for (int row = 0; row < segment.chunks().size(); row++) {
        ChunkHead head = segment.chunks().get(row);
        StoredFile file = listed.get(head.file().identity());
        if (file == null) {
          continue;
        } else if (!head.isOf(file) || !hasSettings) {
          note(file, head.isOf(file) ? IndexState.OTHER_SETTINGS : IndexState.CHANGED);
          continue;
        }
        ColumnFit fit =
            fits.computeIfAbsent(segment, unused -> new ColumnFit(index, segment, columns, read));
        var chunk = new IndexedChunk(segment, row, fit);
        if (fit.holds(row) && isWanted.test(chunk)) {
          chunks.computeIfAbsent(file.identity(), unused -> new ArrayList<>(1)).add(chunk);
        } else {
          note(file, IndexState.OTHER_COLUMNS);
        }
      }
    }
    chunks.replaceAll((file, found) -> withoutOverlaps(found));
  }

  static Map<String, StoredFile> byIdentity(List<StoredFile> files) {
    Map<String, StoredFile> listed = new HashMap<>();
    files.forEach(file -> listed.put(file.identity(), file));
    return listed;
  }

  private void note(StoredFile file, IndexState state) {
    nearest.merge(
        file.identity(), state, BinaryOperator.maxBy(Comparator.<IndexState>naturalOrder()));
  }

  /** Two updates at once store a chunk twice. The sort is stable, so the newer one wins. */
  private static List<IndexedChunk> withoutOverlaps(List<IndexedChunk> found) {
    found.sort(Comparator.comparingLong(chunk -> chunk.head().range().start()));
    List<IndexedChunk> kept = new ArrayList<>(found.size());
    long end = 0;
    for (IndexedChunk chunk : found) {
      if (chunk.head().range().start() >= end) {
        kept.add(chunk);
        end = chunk.head().range().end();
      }
    }
    return kept;
  }

  /** Returns a listed file's chunks in order. There may be gaps between them. */
  public List<IndexedChunk> chunksOf(StoredFile file) {
    return chunks.getOrDefault(file.identity(), List.of());
  }

  public IndexState stateOf(StoredFile file) {
    long covered = chunksOf(file).stream().mapToLong(chunk -> chunk.head().range().length()).sum();
    if (covered == 0) {
      return nearest.getOrDefault(file.identity(), IndexState.NEW);
    }
    return covered == file.length() ? IndexState.INDEXED : IndexState.PARTIAL;
  }
}
