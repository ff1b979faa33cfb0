package io.esqlfed.indexing;

import io.esqlfed.format.parquet.table.SplitBlockFilters;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the hashes of a column's values in one chunk, and makes a Bloom filter that fits their
 * number.
 */
final class DistinctHashes {
  /**
   * A chunk with more distinct values than these pieces hold gets no filter, which would take 64
   * MiB.
   */
  private static final int MAX_PIECES = 32;

  private final List<byte[]> pieces = new ArrayList<>();
  private long[] hashes = new long[1024];
  private int count;

  void add(long hash) {
    if (count == hashes.length) {
      makeRoom();
    }
    hashes[count++] = hash;
  }

  byte @Nullable [] toFilter() {
    removeRepeats();
    var filter = new ByteArrayOutputStream();
    pieces.forEach(filter::writeBytes);
    filter.writeBytes(SplitBlockFilters.piece(hashes, count, count));
    return pieces.size() < MAX_PIECES ? filter.toByteArray() : null;
  }

  private void makeRoom() {
    if (hashes.length < SplitBlockFilters.PIECE_VALUES) {
      hashes = Arrays.copyOf(hashes, 2 * hashes.length);
      return;
    }
    removeRepeats();
    if (count > hashes.length * 3 / 4) {
      if (pieces.size() < MAX_PIECES) {
        pieces.add(SplitBlockFilters.piece(hashes, count, SplitBlockFilters.PIECE_VALUES));
      }
      count = 0;
    }
  }

  private void removeRepeats() {
    Arrays.sort(hashes, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || hashes[i] != hashes[kept - 1]) {
        hashes[kept++] = hashes[i];
      }
    }
    count = kept;
  }
}
