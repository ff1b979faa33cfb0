package io.esqlfed.format;

import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;

/**
 * The records of one split after another, a batch at a time: {@link #next} frames a batch, and
 * {@link #read} decodes a column of it for only the rows that are still wanted.
 *
 * <p>A source decides nothing about bad data: it tells its {@link ReadObserver}, which may throw.
 * Damage of unknown extent is an {@link io.esqlfed.EsqlfedException}.
 */
public interface RecordSource extends Closeable {
  /** What {@link #next} returns when the split has no more records. */
  int END = -1;

  /** About the most memory that the values of a batch take, unless one row needs more. */
  long BATCH_BYTES = 32 << 20;

  /**
   * Starts on the records whose first byte, or the row groups whose midpoint, lies in the split.
   * Planning cuts files without opening them, so where a file proves not to be splittable, the
   * split that starts at 0 gives every record and the others none. The caller closes the file.
   */
  void open(FileBytes file, ByteRange split) throws IOException;

  /** The most rows that a batch holds. */
  int capacity();

  /**
   * Frames at most that many well-formed records, and returns how many, or {@link #END}. One call
   * does a bounded amount of work, so it returns 0 where that brings no record.
   */
  int next(int maxRows) throws IOException;

  /**
   * The row of the batch before which a read of the output columns from that row on must end, for
   * their values to fit in memory. It is past that row, and rows must be asked about in order.
   */
  default int endOfPart(int firstRow) {
    return Integer.MAX_VALUE;
  }

  /**
   * Decodes a needed column, each row at most once and in order, at the column's type. Each
   * selected row's value goes to that same index of the vector, which is reset and has room; other
   * indexes may get anything. A value that does not fit is reported and left null. The vector may
   * point into this source's buffers until the next batch.
   */
  void read(int column, Selection rows, Vector out) throws IOException;

  /** Whether some value of a needed column in the open file might not fit the column. */
  boolean canFail(int column);

  /** Whether the file, or in JSON this record, has no such field for a needed column. */
  boolean lacks(int column, int row);

  /** Where a row of the current batch stands in the file. */
  RecordPosition place(int row);
}
