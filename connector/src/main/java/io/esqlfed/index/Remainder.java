package io.esqlfed.index;

import io.esqlfed.filter.SortKey;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.read.Split;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds what a scan must still read, and counts what the index spared it. */
public final class Remainder {
  private final List<Split> splits = new ArrayList<>();
  private long skippedFiles;
  private long skippedChunks;
  private long skippedBytes;

  /**
   * Adds a file.
   *
   * @param chunks are its clean chunks, in order. What lies between them is always read.
   * @param toRead gives the range of a top-N's key in a chunk, or nothing if the chunk is skipped
   */
  void add(
      StoredFile file,
      List<IndexedChunk> chunks,
      Function<IndexedChunk, Optional<ValueRange>> toRead) {
    int before = splits.size();
    long position = 0;
    for (IndexedChunk chunk : chunks) {
      ByteRange range = chunk.head().range();
      read(file, new ByteRange(position, range.start()), ValueRange.UNKNOWN, before);
      Optional<ValueRange> keyRange = toRead.apply(chunk);
      if (keyRange.isPresent()) {
        read(file, range, keyRange.get(), before);
      } else {
        skippedChunks++;
        skippedBytes += range.length();
      }
      position = range.end();
    }
    read(file, new ByteRange(position, file.length()), ValueRange.UNKNOWN, before);
    skippedFiles += splits.size() == before ? 1 : 0;
  }

  /** Neighbours become one split, unless a top-N may skip one of them. */
  private void read(StoredFile file, ByteRange range, ValueRange keyRange, int firstOfFile) {
    if (range.length() == 0) {
      return;
    }
    Split last = splits.size() == firstOfFile ? null : splits.get(splits.size() - 1);
    if (last != null && last.range().end() == range.start() && last.keyRange().equals(keyRange)) {
      splits.set(splits.size() - 1, last.withRange(last.range().start(), range.end()));
    } else {
      splits.add(new Split(file, range, last == null, true, keyRange));
    }
  }

  /** Puts first the splits that may hold the first rows, since those let a task skip the others. */
  void sortBy(SortKey key) {
    splits.sort(
        Comparator.comparing((Split split) -> !mayComeFirst(key, split.keyRange()))
            .thenComparing(
                (one, other) ->
                    mayComeFirst(key, one.keyRange())
                        ? 0
                        : key.compare(key.firstOf(one.keyRange()), key.firstOf(other.keyRange()))));
  }

  private static boolean mayComeFirst(SortKey key, ValueRange range) {
    return (key.nullsFirst() && range.mayHoldNull())
        || (range.mayHoldValue() && key.firstOf(range) == null);
  }

  public List<Split> splits() {
    return splits;
  }

  public long skippedFiles() {
    return skippedFiles;
  }

  public long skippedChunks() {
    return skippedChunks;
  }

  public long skippedBytes() {
    return skippedBytes;
  }
}
