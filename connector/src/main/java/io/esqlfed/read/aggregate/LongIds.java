package io.esqlfed.read.aggregate;

import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers keys of 64 bits. The two zeros and different NaNs stay apart, and Spark joins them. */
final class LongIds extends KeyIds {
  /** This many ids in an array take about the memory of one group in the hash table. */
  private static final int SPAN_PER_GROUP = 4;

  private final long maxSpan;

  /**
   * Most integer keys lie close together. This holds the ids of the values from {@link #least} on,
   * in place of the hash table, so that a row costs one load.
   */
  private int @Nullable [] nearby;

  private long least;

  /** The array is sized for a table that is flushed at that many groups. */
  LongIds(long maxGroups) {
    maxSpan = SPAN_PER_GROUP * maxGroups;
  }

  @Override
  void assign(Vector keys, int rows, int[] ids) {
    if (keys instanceof LongVector integers) {
      assignIntegers(integers, rows, ids);
    } else {
      double[] values = ((DoubleVector) keys).values();
      for (int row = 0; row < rows; row++) {
        ids[row] = keys.isNullAt(row) ? nullId() : idOf(Double.doubleToRawLongBits(values[row]));
      }
    }
  }

  @Override
  void clear() {
    super.clear();
    nearby = null;
  }

  /** Replaces each row's id by the id of its pair with the other id. */
  void assignPairs(int[] ids, int[] others, int rows) {
    for (int row = 0; row < rows; row++) {
      ids[row] = idOf((long) ids[row] << Integer.SIZE | others[row]);
    }
  }

  private void assignIntegers(LongVector keys, int rows, int[] ids) {
    int[] known = nearby != null ? nearby : surround(keys, rows);
    long[] values = keys.values();
    for (int row = 0; row < rows; row++) {
      // The difference may wrap around, but it is still another one for each value.
      long offset = values[row] - least;
      if (keys.isNullAt(row)) {
        ids[row] = nullId();
      } else if (offset < 0 || offset >= known.length) {
        ids[row] = idOf(values[row]);
      } else {
        if (known[(int) offset] == NONE) {
          known[(int) offset] = newId();
        }
        ids[row] = known[(int) offset];
      }
    }
  }

  /** Makes room for the first batch's range and half as much on each side, if that is small. */
  private int[] surround(LongVector keys, int rows) {
    LongSummaryStatistics seen =
        IntStream.range(0, rows)
            .filter(row -> !keys.isNullAt(row))
            .mapToLong(row -> keys.values()[row])
            .summaryStatistics();
    long range = seen.getMax() - seen.getMin();
    int span = range >= 0 && range < maxSpan / 2 ? 2 * (int) range + 1 : 0;
    least = seen.getMin() - span / 4;
    nearby = emptySlots(span);
    return nearby;
  }
}
