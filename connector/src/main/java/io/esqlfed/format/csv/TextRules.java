package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.dataset.Trimming;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import java.util.Arrays;
import java.util.List;

/**
 * Rewrites cells before they are decoded, as the settings and a file's head require.
 *
 * @param trimsStart is true if that is set, or if the file has a space after every delimiter
 * @param emptyIsNull is true if an unquoted empty field is null in a string column
 */
record TextRules(
    boolean trimsStart,
    boolean trimsEnd,
    List<byte[]> nullValues,
    boolean emptyIsNull,
    LateQuotes lateQuotes) {

  /** Says which cells are unquoted in a file whose head had no quotes. */
  enum LateQuotes {
    NONE,
    /** Cells with doubled quotes are unquoted, because plain text never has them by chance. */
    DOUBLED,
    /** So are cells with a comma, if the head had none for a spreadsheet to quote. */
    DOUBLED_OR_COMMA
  }

  /** Creates the rules for {@code trim_spaces}, {@code null_value} and {@code null_if_empty}. */
  static TextRules of(Trimming trimming, List<String> nullValues, boolean emptyIsNull) {
    List<byte[]> tokens = nullValues.stream().map(text -> text.getBytes(UTF_8)).toList();
    return new TextRules(
        trimming.trimsStart(), trimming.trimsEnd(), tokens, emptyIsNull, LateQuotes.NONE);
  }

  TextRules inFile(boolean padsDelimiters, LateQuotes quotes) {
    return new TextRules(trimsStart || padsDelimiters, trimsEnd, nullValues, emptyIsNull, quotes);
  }

  NullWords nullWords() {
    return nullValues.isEmpty() ? NullWords.COMMON : NullWords.ONLY_NULL;
  }

  /** Returns whether the rules may change any cell of such a column in such a batch. */
  boolean affect(boolean isString, boolean mayHoldQuotes) {
    return !nullValues.isEmpty()
        || (isString
            && (trimsStart
                || trimsEnd
                || !emptyIsNull
                || (mayHoldQuotes && lateQuotes != LateQuotes.NONE)));
  }

  /** Rewrites a cell of a string column. */
  long apply(byte[] bytes, long cell) {
    int kind = Cell.kind(cell);
    if (kind < Cell.BARE) {
      return cell;
    }
    long text = kind == Cell.BARE ? bareText(bytes, cell) : cell;
    if (isToken(bytes, text)) {
      return Cell.NULL;
    }
    return emptyIsNull ? text : Cell.of(Cell.QUOTED, Cell.start(text), Cell.end(text));
  }

  /** Rewrites a cell of any other column, where padding around a null token is ignored. */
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
    }
    int first = trimsStart ? Ascii.trimStart(bytes, start, end) : start;
    return Cell.of(Cell.BARE, first, trimsEnd ? Ascii.trimEnd(bytes, first, end) : end);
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
