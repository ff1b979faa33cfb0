package io.esqlfed.format.text;

import io.esqlfed.bytes.Ascii;

/** Lists the words that mean null, in any letter case, in every column but a string one. */
public enum NullWords {
  /** Once {@code null_value} is set, no other marker is assumed. */
  ONLY_NULL("null"),
  /** Adds the markers that R, spreadsheets, Python and database dumps write. */
  COMMON("null", "na", "n/a", "#n/a", "none", "\\n");

  private static final int LONGEST = 4;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes the array.
  private final String[] words;

  NullWords(String... words) {
    this.words = words;
  }

  /** Returns whether a cell is empty or one of the words, ignoring padding. */
  public boolean matchOrBlank(byte[] bytes, long cell) {
    int start = Ascii.trimStart(bytes, Cell.start(cell), Cell.end(cell));
    int end = Ascii.trimEnd(bytes, start, Cell.end(cell));
    if (start == end) {
      return true;
    } else if (end - start > LONGEST || Ascii.isDigit(bytes[start])) {
      return false;
    }
    for (String word : words) {
      if (Ascii.isWord(bytes, start, end, word)) {
        return true;
      }
    }
    return false;
  }
}
