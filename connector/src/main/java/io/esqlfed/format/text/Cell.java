package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.bytes.Ascii;

/** Packs a value's kind and its bounds in a {@link TextBuffer} into a long. */
public final class Cell {
  /** The record has no such field. The whole cell is then 0. */
  public static final int ABSENT = 0;

  /** The value is null. The whole cell is then 1. */
  public static final int NULL = 1;

  /** The cell is an unquoted CSV field, or a JSON number or boolean. It is null when empty. */
  public static final int BARE = 2;

  /** The cell is a quoted CSV field, without its quotes. */
  public static final int QUOTED = 4;

  /** The cell is a JSON string, without its quotes. */
  public static final int JSON_STRING = 5;

  /** The cell is the raw text of a JSON array or object. */
  public static final int COMPOSITE = 6;

  private static final int KIND_BITS = 3;

  private Cell() {}

  /** The end takes the high 32 bits, and the length the 29 above the kind. */
  public static long of(int kind, int start, int end) {
    return (long) end << Integer.SIZE | (long) (end - start) << KIND_BITS | kind;
  }

  public static int kind(long cell) {
    return (int) cell & ((1 << KIND_BITS) - 1);
  }

  public static int start(long cell) {
    return end(cell) - length(cell);
  }

  public static int end(long cell) {
    return (int) (cell >>> Integer.SIZE);
  }

  public static int length(long cell) {
    return (int) cell >>> KIND_BITS;
  }

  /** Returns whether the cell is null in a column of any type. */
  public static boolean isNull(long cell) {
    // Such cells have no length, and their kinds are those that fit in two bits.
    return (int) cell >>> 2 == 0;
  }

  /** Returns whether the cell is {@code []} or <code>{}</code>. */
  public static boolean isEmptyComposite(byte[] bytes, long cell) {
    int at = start(cell) + 1;
    while (kind(cell) == COMPOSITE && bytes[at] <= ' ') {
      at++;
    }
    return kind(cell) == COMPOSITE && at == end(cell) - 1;
  }

  public static long trim(byte[] bytes, long cell) {
    int start = Ascii.trimStart(bytes, start(cell), end(cell));
    return of(kind(cell), start, Ascii.trimEnd(bytes, start, end(cell)));
  }

  public static String text(byte[] bytes, long cell) {
    return new String(bytes, start(cell), length(cell), UTF_8);
  }
}
