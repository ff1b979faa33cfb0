package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import java.util.Arrays;
import java.util.List;

/** The rules that rewrite cells before they are decoded: those of the settings, and of one file. */
final class TextRules {
  private final boolean trims;
  private final List<byte[]> nullValues;
  private final boolean trimsStart;
  private final LateQuotes lateQuotes;

  /** The cells that lose their quotes in a file that is read without, because its head had none. */
  enum LateQuotes {
    NONE,
    /** Those with doubled quotes inside, which no plain text has by chance. */
    DOUBLED,
    /**
     * Also those with a comma, where the head had no comma that a spreadsheet would have quoted.
     */
    DOUBLED_OR_COMMA
  }

  /** The rules of {@code trim_spaces} and {@code null_value}. */
  TextRules(boolean trims, List<String> nullValues) {
    this(
        trims,
        nullValues.stream().map(text -> text.getBytes(UTF_8)).toList(),
        false,
        LateQuotes.NONE);
  }

  private TextRules(
      boolean trims, List<byte[]> nullValues, boolean trimsStart, LateQuotes lateQuotes) {
    this.trims = trims;
    this.nullValues = nullValues;
    this.trimsStart = trimsStart;
    this.lateQuotes = lateQuotes;
  }

  /**
   * These rules, and those of one file.
   *
   * @param padsDelimiters whether it has a space after every delimiter
   */
  TextRules inFile(boolean padsDelimiters, LateQuotes quotes) {
    return new TextRules(trims, nullValues, padsDelimiters, quotes);
  }

  NullWords nullWords() {
    return nullValues.isEmpty() ? NullWords.COMMON : NullWords.ONLY_NULL;
  }

  /**
   * Whether any cell of a string column, or of another, may change in a batch that may hold quotes.
   */
  boolean affect(boolean isString, boolean mayHoldQuotes) {
    return !nullValues.isEmpty()
        || (isString && (trims || trimsStart || (mayHoldQuotes && lateQuotes != LateQuotes.NONE)));
  }

  /** The cell as a string column takes it. */
  long apply(byte[] bytes, long cell) {
    int kind = Cell.kind(cell);
    if (kind < Cell.BARE) {
      return cell;
    }
    long text = kind == Cell.BARE ? bareText(bytes, cell) : cell;
    if (nullValues.isEmpty()) {
      return text;
    }
    // Once a token means null, an empty field no longer does.
    return isToken(bytes, text)
        ? Cell.NULL
        : Cell.of(Cell.QUOTED, Cell.start(text), Cell.end(text));
  }

  /** The cell as any other column takes it, where padding around the token does not count. */
  long applyTyped(byte[] bytes, long cell) {
    boolean isNull =
        !nullValues.isEmpty() && (isToken(bytes, cell) || isToken(bytes, Cell.trim(bytes, cell)));
    return isNull ? Cell.NULL : cell;
  }

  private long bareText(byte[] bytes, long cell) {
    int start = Cell.start(cell);
    int end = Cell.end(cell);
    if (lateQuotes != LateQuotes.NONE && bytes[start] == '"' && needsItsQuotes(bytes, start, end)) {
      return RegularRecords.undouble(bytes, start + 1, end - 1, '"');
    } else if (trims) {
      return Cell.trim(bytes, cell);
    }
    return trimsStart ? Cell.of(Cell.BARE, Ascii.trimStart(bytes, start, end), end) : cell;
  }

  private boolean needsItsQuotes(byte[] bytes, int start, int end) {
    int close = Words.find(bytes, start + 1, end, '"');
    boolean isDoubled = false;
    while (close + 1 < end && bytes[close + 1] == '"') {
      isDoubled = true;
      close = Words.find(bytes, close + 2, end, '"');
    }
    return close == end - 1
        && (isDoubled
            || (lateQuotes == LateQuotes.DOUBLED_OR_COMMA
                && Words.find(bytes, start, end, ',') < end));
  }

  private boolean isToken(byte[] bytes, long cell) {
    for (int i = 0; i < nullValues.size(); i++) {
      byte[] token = nullValues.get(i);
      if (Cell.length(cell) == token.length
          && Arrays.equals(bytes, Cell.start(cell), Cell.end(cell), token, 0, token.length)) {
        return true;
      }
    }
    return false;
  }
}
