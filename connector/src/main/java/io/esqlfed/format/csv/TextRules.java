package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import io.esqlfed.format.value.Ascii;
import io.esqlfed.format.value.Words;
import java.util.Arrays;
import java.util.List;

/** The rules that rewrite cells before they are decoded: those of the settings, and of one file. */
final class TextRules {
  private final boolean trims;
  private final List<byte[]> nullValues;
  private final boolean trimsStart;
  private final boolean unquotesCommas;

  /** The rules of {@code trim_spaces} and {@code null_value}. */
  TextRules(boolean trims, List<String> nullValues) {
    this(trims, nullValues.stream().map(text -> text.getBytes(UTF_8)).toList(), false, false);
  }

  private TextRules(
      boolean trims, List<byte[]> nullValues, boolean trimsStart, boolean unquotesCommas) {
    this.trims = trims;
    this.nullValues = nullValues;
    this.trimsStart = trimsStart;
    this.unquotesCommas = unquotesCommas;
  }

  /**
   * These rules, and those of one file.
   *
   * @param padsDelimiters whether it has a space after every delimiter
   * @param mayQuoteCommas whether it is read without quotes only because its head had no cell that
   *     a spreadsheet would have quoted
   */
  TextRules inFile(boolean padsDelimiters, boolean mayQuoteCommas) {
    return new TextRules(trims, nullValues, padsDelimiters, mayQuoteCommas);
  }

  NullWords nullWords() {
    return nullValues.isEmpty() ? NullWords.COMMON : NullWords.ONLY_NULL;
  }

  /** Whether any cell of a string column, or of another, may change. */
  boolean affect(boolean isString) {
    return !nullValues.isEmpty() || (isString && (trims || trimsStart || unquotesCommas));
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
    if (unquotesCommas && bytes[start] == '"' && isQuotedForComma(bytes, start, end)) {
      return Cell.of(Cell.QUOTED, start + 1, end - 1);
    } else if (trims) {
      return Cell.trim(bytes, cell);
    }
    return trimsStart ? Cell.of(Cell.BARE, Ascii.trimStart(bytes, start, end), end) : cell;
  }

  private static boolean isQuotedForComma(byte[] bytes, int start, int end) {
    return end - start > 2
        && Words.find(bytes, start + 1, end, '"') == end - 1
        && Words.find(bytes, start, end, ',') < end;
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
