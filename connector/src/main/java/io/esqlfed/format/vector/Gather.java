package io.esqlfed.format.vector;

/**
 * Sets {@code out[rows[i]]} to {@code entries[indexes[i]]}, for ascending rows. Consecutive ones
 * have a loop of their own, which saves a load and a bounds check for each.
 */
public final class Gather {
  private Gather() {}

  /** There must be at least one row. */
  public static boolean isConsecutive(int[] rows, int count) {
    return rows[count - 1] - rows[0] == count - 1;
  }

  public static void ints(int[] entries, int[] indexes, int count, int[] out, int[] rows) {
    if (isConsecutive(rows, count)) {
      int first = rows[0];
      for (int i = 0; i < count; i++) {
        out[first + i] = entries[indexes[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[rows[i]] = entries[indexes[i]];
      }
    }
  }

  public static void longs(long[] entries, int[] indexes, int count, long[] out, int[] rows) {
    if (isConsecutive(rows, count)) {
      int first = rows[0];
      for (int i = 0; i < count; i++) {
        out[first + i] = entries[indexes[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[rows[i]] = entries[indexes[i]];
      }
    }
  }

  public static void doubles(double[] entries, int[] indexes, int count, double[] out, int[] rows) {
    if (isConsecutive(rows, count)) {
      int first = rows[0];
      for (int i = 0; i < count; i++) {
        out[first + i] = entries[indexes[i]];
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[rows[i]] = entries[indexes[i]];
      }
    }
  }
}
