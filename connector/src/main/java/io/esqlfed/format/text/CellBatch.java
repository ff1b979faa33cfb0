package io.esqlfed.format.text;

import io.esqlfed.format.DataErrors;
import io.esqlfed.format.RecordPosition;
import java.util.Arrays;

/**
 * Holds the {@link Cell cells} of a batch of records, and each record's position. Each wanted field
 * has a slot, whose cells are contiguous from the slot's base index on.
 */
public final class CellBatch {
  /** This is the base of the slot that receives the fields which are not read. */
  public static final int DISCARD = 0;

  /** With this few rows, a batch's text and cells stay in the processor's cache. */
  private static final int MAX_ROWS = 1024;

  private static final int MIN_ROWS = 16;
  private static final int MAX_CELLS = 1 << 18;

  /** Slots are a cache line apart, so that a row's cells do not compete for one cache set. */
  private static final int GAP = 8;

  private final int capacity;
  private final int[] starts;
  private final int[] ends;
  private final long[] lines;
  private long[] cells;
  private int used;

  public CellBatch(int expectedSlots) {
    capacity = Math.max(MIN_ROWS, Math.min(MAX_ROWS, MAX_CELLS / (expectedSlots + 1)));
    starts = new int[capacity];
    ends = new int[capacity];
    lines = new long[capacity];
    used = capacity + GAP;
    cells = new long[used];
  }

  public int capacity() {
    return capacity;
  }

  /** Returns the array of cells, which {@link #addSlot} may replace. */
  public long[] cells() {
    return cells;
  }

  /** Adds a slot of absent cells, and returns its base. */
  public int addSlot() {
    int base = used;
    used += capacity + GAP;
    if (used > cells.length) {
      cells = Arrays.copyOf(cells, 2 * used);
    }
    return base;
  }

  /** Makes every slot absent in those rows. */
  public void clear(int fromRow, int toRow) {
    for (int base = 0; base < used; base += capacity + GAP) {
      Arrays.fill(cells, base + fromRow, base + toRow, Cell.ABSENT);
    }
  }

  public void setPosition(int row, int start, int end, long line) {
    starts[row] = start;
    ends[row] = end;
    lines[row] = line;
  }

  /** Describes a cell's value and position for a message. */
  public String describe(TextBuffer buffer, int row, long cell) {
    return "%s (%s, %s)"
        .formatted(
            DataErrors.quote(buffer.text(Cell.start(cell), Cell.end(cell))),
            buffer.path(),
            recordPosition(buffer, row).describe());
  }

  public int start(int row) {
    return starts[row];
  }

  public RecordPosition recordPosition(TextBuffer buffer, int row) {
    return buffer.recordPosition(starts[row], ends[row], lines[row]);
  }
}
