package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import java.util.stream.IntStream;

/**
 * The fast path of framing, which hops from {@link StructuralIndex mark} to mark.
 *
 * <p>It takes a record only if it has exactly the table's fields, no escape, and quotes only right
 * after a delimiter and right before one. {@link RecordParser} gives the same cells for such a
 * record, and is given every other.
 */
final class RegularRecords {
  static final int IRREGULAR = -1;

  /** Small enough that the text is still in the nearest cache when its marks are walked. */
  private static final int MIN_STRETCH = 32 << 10;

  private static final int STRETCH_PER_FIELD = 128;

  private final StructuralIndex marks;
  private final byte delimiter;
  private final int quote;
  private final int escape;

  private int[] bases = new int[0];
  private int[] readFields = new int[0];
  private boolean skipsMostFields;
  private int stretchStart;
  private int stretchEnd;
  private int markCount;
  private int nextMark;
  private int nextEscape;

  /** The line ends inside the fields of the record framed last. */
  int innerLines;

  /** Set at a field that starts with a quote which is no mark of the dialect. */
  boolean sawQuote;

  /** With {@code watchesQuotes}, double quotes are noticed even where they frame nothing. */
  RegularRecords(Dialect dialect, boolean watchesQuotes) {
    marks = new StructuralIndex(watchesQuotes && !dialect.quotes() ? dialect.quoted() : dialect);
    delimiter = (byte) dialect.delimiter();
    quote = dialect.quote();
    escape = dialect.escape();
  }

  /** Takes the base of each field's slot. */
  void bind(int[] fieldBases) {
    bases = fieldBases;
    readFields =
        IntStream.range(0, bases.length)
            .filter(field -> bases[field] != CellBatch.DISCARD)
            .toArray();
    skipsMostFields = 2 * readFields.length < bases.length;
  }

  /** Forgets the marks, because the buffer's text has moved. */
  void reset() {
    stretchEnd = 0;
    nextEscape = escape == Dialect.NONE ? Integer.MAX_VALUE : -1;
  }

  /**
   * Frames the record that starts there into one row of the slots.
   *
   * @return the index of its line end, or {@link #IRREGULAR}
   */
  int frame(byte[] bytes, int start, int limit, long[] cells, int row) {
    if (start >= stretchEnd) {
      index(bytes, start, limit);
    }
    int[] at = marks.indexes();
    while (at[nextMark] < start) {
      nextMark++;
    }
    int firstMark = nextMark;
    int end =
        skipsMostFields && isPlain(bytes)
            ? framePlain(start, cells, row)
            : frameFields(bytes, start, cells, row);
    if (end == IRREGULAR && nextMark == markCount && stretchStart < start && stretchEnd < limit) {
      index(bytes, start, limit);
      firstMark = 0;
      end = frameFields(bytes, start, cells, row);
    }
    if (nextEscape < start) {
      nextEscape = Words.find(bytes, start, limit, escape);
    }
    if (end == IRREGULAR || nextEscape < end) {
      // The record may end before the marks that were taken for it.
      nextMark = firstMark;
      return IRREGULAR;
    }
    return end;
  }

  private void index(byte[] bytes, int start, int limit) {
    stretchStart = start;
    stretchEnd =
        start + Math.min(limit - start, Math.max(MIN_STRETCH, bases.length * STRETCH_PER_FIELD));
    markCount = marks.find(bytes, start, stretchEnd);
    nextMark = 0;
  }

  /** Whether the next marks are the delimiters between a record's fields, and a line end. */
  private boolean isPlain(byte[] bytes) {
    int[] at = marks.indexes();
    int last = nextMark + bases.length - 1;
    if (last >= markCount || !Dialect.isLineEnd(bytes[at[last]])) {
      return false;
    }
    int difference = 0;
    for (int mark = nextMark; mark < last; mark++) {
      difference |= bytes[at[mark]] ^ delimiter;
    }
    return difference == 0;
  }

  /** In a plain record each field ends at its own mark, so only those that are read cost more. */
  private int framePlain(int recordStart, long[] cells, int row) {
    int[] at = marks.indexes();
    int first = nextMark;
    for (int field : readFields) {
      int start = field == 0 ? recordStart : at[first + field - 1] + 1;
      cells[bases[field] + row] = Cell.of(Cell.BARE, start, at[first + field]);
    }
    innerLines = 0;
    nextMark = first + bases.length;
    return at[nextMark - 1];
  }

  private int frameFields(byte[] bytes, int recordStart, long[] cells, int row) {
    int[] at = marks.indexes();
    int mark = nextMark;

    innerLines = 0;
    int start = recordStart;
    int last = bases.length - 1;
    for (int field = 0; field <= last && mark < markCount; field++) {
      int end = at[mark];
      byte b = bytes[end];
      long cell = Cell.of(Cell.BARE, start, end);
      if (b != delimiter && !Dialect.isLineEnd(b)) {
        nextMark = mark;
        cell =
            b == quote && end == start
                ? quotedField(bytes, start, bases[field])
                : fieldWithMarks(bytes, start);
        mark = nextMark;
        if (cell == Cell.ABSENT) {
          break;
        }
        end = at[mark];
        b = bytes[end];
      }
      mark++;
      cells[bases[field] + row] = cell;
      start = end + 1;
      if (b != delimiter) {
        nextMark = mark;

        return field == last ? end : IRREGULAR;
      }
    }
    nextMark = mark;
    return IRREGULAR;
  }

  /** A field whose first mark opens a quote. Leaves {@link #nextMark} at the mark that ends it. */
  private long quotedField(byte[] bytes, int open, int base) {
    int[] at = marks.indexes();
    boolean doubled = false;
    for (int mark = nextMark + 1; mark + 1 < markCount; mark++) {
      int close = at[mark];
      if (bytes[close] != quote) {
        innerLines += Dialect.countsLine(bytes, close) ? 1 : 0;
        continue;
      }
      byte after = bytes[close + 1];
      nextMark = ++mark;
      if (after == delimiter || Dialect.isLineEnd(after)) {
        return doubled && base != CellBatch.DISCARD
            ? undouble(bytes, open + 1, close, quote)
            : Cell.of(Cell.QUOTED, open + 1, close);
      } else if (after != quote) {
        return Cell.ABSENT;
      }
      doubled = true;
    }
    nextMark = markCount;
    return Cell.ABSENT;
  }

  /** An unquoted field that holds a tab or a quote. Leaves {@link #nextMark} at its end. */
  private long fieldWithMarks(byte[] bytes, int start) {
    int[] at = marks.indexes();
    sawQuote |= bytes[start] == '"';
    // After spaces, a quote would open the field.
    for (; nextMark < markCount && bytes[start] != ' '; nextMark++) {
      int end = at[nextMark];
      if (bytes[end] == delimiter || Dialect.isLineEnd(bytes[end])) {
        return Cell.of(Cell.BARE, start, end);
      }
    }
    return Cell.ABSENT;
  }

  /**
   * Writes out a quoted field with single quotes: in the mirror or, if it is there already, in
   * place.
   */
  static long undouble(byte[] bytes, int start, int end, int quote) {
    int plainStart = start < TextBuffer.mirror(bytes, 0) ? TextBuffer.mirror(bytes, start) : start;
    int plainEnd = plainStart;
    for (int at = start; at < end; ) {
      int runEnd = Math.min(end, Words.find(bytes, at, end, quote) + 1);
      System.arraycopy(bytes, at, bytes, plainEnd, runEnd - at);
      plainEnd += runEnd - at;
      at = runEnd + 1;
    }
    return Cell.of(Cell.QUOTED, plainStart, plainEnd);
  }
}
