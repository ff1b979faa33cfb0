package io.esqlfed.format;

import java.util.function.Supplier;

/**
 * Where a record stands in a file. Each number is {@link #UNKNOWN} where it cannot be told.
 *
 * @param line from 1; known in the split that starts a text file
 * @param byteOffset from 0, in the text after any decompression
 * @param row from 1, in a file that has no lines
 * @param raw gives the record's text, up to 64 KiB, while its batch is the current one
 */
public record RecordPosition(long line, long byteOffset, long row, Supplier<String> raw) {
  public static final long UNKNOWN = -1;

  public static RecordPosition ofRow(long row) {
    return new RecordPosition(UNKNOWN, UNKNOWN, row, () -> "");
  }

  /** The most telling of the numbers, for a message. */
  public String describe() {
    if (line != UNKNOWN) {
      return "line " + line;
    }
    return row != UNKNOWN ? "row " + row : "byte offset " + byteOffset;
  }
}
