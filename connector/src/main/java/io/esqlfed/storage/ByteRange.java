package io.esqlfed.storage;

import java.io.EOFException;
import java.io.Serializable;

/** Covers the bytes of a file from {@code start} up to, and not including, {@code end}. */
public record ByteRange(long start, long end) implements Serializable {
  public long length() {
    return end - start;
  }

  /** Ranges come from a file's own metadata, so one that does not fit means damaged content. */
  public void checkWithin(StoredFile file) throws EOFException {
    if (start < 0 || end < start || end > file.length() || length() >= Integer.MAX_VALUE) {
      throw new EOFException(
          "cannot read bytes " + start + " to " + end + " of a file of " + file.length());
    }
  }
}
