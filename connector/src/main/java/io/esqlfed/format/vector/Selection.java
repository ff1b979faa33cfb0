package io.esqlfed.format.vector;

import java.util.Arrays;
import java.util.BitSet;

/** Lists the rows of a batch that are still wanted, in ascending order. */
public final class Selection {
  private final int[] rows;
  private int size;

  public Selection(int capacity) {
    rows = new int[capacity];
  }

  public void selectAll(int batchSize) {
    // Ascending rows that end at size - 1 already are 0 to size - 1, so they are kept.
    for (int row = isPrefix() ? size : 0; row < batchSize; row++) {
      rows[row] = row;
    }
    size = batchSize;
  }

  /** Selects the rows of another selection from its i-th on, up to but excluding a row. */
  public void selectFrom(Selection other, int i, int endRow) {
    int found = Arrays.binarySearch(other.rows, i, other.size, endRow);
    size = (found < 0 ? ~found : found) - i;
    System.arraycopy(other.rows, i, rows, 0, size);
  }

  public int capacity() {
    return rows.length;
  }

  public int size() {
    return size;
  }

  public int row(int i) {
    return rows[i];
  }

  /** Returns whether the rows are 0 to size - 1, with no gap. */
  boolean isPrefix() {
    return size == 0 || rows[size - 1] == size - 1;
  }

  public void truncate(long most) {
    size = (int) Math.min(size, most);
  }

  public void remove(BitSet unwanted) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      rows[kept] = rows[i];
      kept += unwanted.get(rows[i]) ? 0 : 1;
    }
    size = kept;
  }

  public void removeNullsOf(Vector vector) {
    if (vector.hasNull()) {
      retain(vector.nulls(), false);
    }
  }

  /** Keeps the rows for which {@code flags[row] == value}. */
  public void retain(boolean[] flags, boolean value) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += flags[row] == value ? 1 : 0;
    }
    size = kept;
  }
}
