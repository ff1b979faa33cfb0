package io.esqlfed.format;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * Reads the records of one split after another, in batches. {@link #next} frames a batch, and
 * {@link #read} decodes one of its columns for the selected rows only.
 *
 * <p>A source only reports bad data to its {@link ReadObserver}, which may throw. For damage of
 * unknown extent, the source itself throws an {@link DamagedFileException}, and can then open
 * another split.
 */
public interface RecordSource extends Closeable {
  /** {@link #next} returns this when the split has no more records. */
  int END = -1;

  /** The values of a batch take at most about this much memory, unless one row needs more. */
  long BATCH_BYTES = 32 << 20;

  /**
   * Opens a split, which owns the records that start in it or the row groups whose midpoint is in
   * it. Planning splits files without opening them, so if a file cannot be split, the split that
   * starts at 0 returns every record and the others none. The caller closes the file.
   */
  void open(FileBytes file, ByteRange split) throws IOException;

  /** Opens a split that starts where {@link #nextSplitStart} said, so no search is needed. */
  default void openAtRecord(FileBytes file, ByteRange split) throws IOException {
    open(file, split);
  }

  /**
   * Once a split has ended, returns the offset of the first record that it did not own. An offset
   * inside that split, or past the file's end, means that no record follows.
   */
  default long nextSplitStart() {
    return Long.MAX_VALUE;
  }

  /** Lets the source skip the rows past a cutoff, and take those of a split in any order. */
  default void cutOffAt(Cutoff cutoff) {}

  /** Returns the most rows that a batch holds. */
  int capacity();

  /**
   * Frames up to {@code maxRows} records, and returns their number or {@link #END}. Each call does
   * a bounded amount of work, so it may return 0.
   */
  int next(int maxRows) throws IOException;

  /**
   * Returns the exclusive end of the rows, from {@code firstRow} on, whose output values fit in
   * memory together. The result is above {@code firstRow}, and calls must come in row order.
   */
  default int endOfPart(int firstRow) {
    return Integer.MAX_VALUE;
  }

  /**
   * Decodes the selected rows of a needed column into the same indexes of the vector, which must be
   * reset and large enough. Other indexes may get any value. Rows must be read in order, and each
   * at most once. A bad value is reported and left null. A parent that is neither tested nor
   * checked is read after the needed columns under it. The vector may point into this source's
   * buffers until the next batch.
   */
  void read(int column, Selection rows, Vector out) throws IOException;

  /** Returns whether a needed column might have a bad value in the open file. */
  boolean canFail(int column);

  /** Returns whether the file, or in JSON this record, has no field for a needed column. */
  boolean lacks(int column, int row);

  /**
   * Adds a row's unknown fields, and the stored values of those columns, which must have been read
   * for the whole batch. It needs {@link ReadRequest#rescues}.
   */
  void rescue(int row, List<Integer> badColumns, RescuedFields out);

  /** Returns any damage in the open file that explains an error in its data, or else that error. */
  default EsqlfedException causeOf(EsqlfedException error) {
    return error;
  }

  /** Returns the position in the file of a row of the current batch. */
  RecordPosition recordPosition(int row);
}
