package io.esqlfed.read;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;

/**
 * Identifies the records of a file that start in a byte range.
 *
 * @param isFirst is true for the first of the file's splits that the scan reads
 * @param startsAtRecord is true if the range is known to start where an earlier split ended
 * @param keyRange bounds the first key of a top-N in these records
 */
public record Split(
    StoredFile file, ByteRange range, boolean isFirst, boolean startsAtRecord, ValueRange keyRange)
    implements Serializable {
  public Split(StoredFile file, ByteRange range) {
    this(file, range, range.start() == 0, range.start() == 0, ValueRange.UNKNOWN);
  }

  public static Split whole(StoredFile file) {
    return new Split(file, new ByteRange(0, file.length()));
  }

  /** Returns a piece of this split, or with a later end a longer one. */
  public Split withRange(long start, long end) {
    boolean keepsStart = start == range.start();
    return new Split(
        file,
        new ByteRange(start, end),
        isFirst && keepsStart,
        startsAtRecord && keepsStart,
        keyRange);
  }
}
