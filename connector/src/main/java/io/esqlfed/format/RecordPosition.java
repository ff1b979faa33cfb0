package io.esqlfed.format;

import java.util.function.Supplier;

/**
 * Locates a record in a file. Any of the numbers may be {@link #UNKNOWN}.
 *
 * @param line counts from 1, and is known only in the first split of a text file
 * @param byteOffset counts from 0, in the decompressed text
 * @param row counts from 1, in a file that has no lines
 * @param raw gives the record's text, while its batch is the current one
 */
public record RecordPosition(long line, long byteOffset, long row, Supplier<String> raw) {
  public static final long UNKNOWN = -1;

  public static RecordPosition ofRow(long row) {
    return new RecordPosition(UNKNOWN, UNKNOWN, row, () -> "");
  }

  public String describe() {
    if (line != UNKNOWN) {
      return "line " + line;
    }
    return row != UNKNOWN ? "row " + row : "byte offset " + byteOffset;
  }
}
