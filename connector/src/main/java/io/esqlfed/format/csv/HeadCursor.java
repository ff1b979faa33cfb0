package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the records at a file's head under one dialect, and consumes nothing. What it sees
 * depends on the text alone, never on how much of it the buffer happens to hold.
 */
final class HeadCursor {
  /**
   * One record.
   *
   * @param recordsBefore how many records the cursor met before it, the empty ones too
   * @param afterGap whether a blank line or an empty record comes right before it
   * @param fault what is wrong with it, if anything
   * @param isDamaged whether its end cannot be told, so that nothing follows it
   */
  record HeadRecord(
      int start,
      int end,
      long line,
      long nextLine,
      int recordsBefore,
      int fields,
      int lastFilled,
      boolean afterGap,
      boolean hasQuotedField,
      boolean hasDoubledQuote,
      boolean hasNeedlessEscape,
      @Nullable String fault,
      boolean isDamaged) {

    /** Whether it holds a value, or is malformed. */
    boolean isFilled() {
      return lastFilled >= 0 || fault != null;
    }

    /**
     * The fewest fields that a row under this header may have: a nameless last one may be left out.
     */
    int minFieldsBelow() {
      return lastFilled < fields - 1 ? fields - 1 : fields;
    }

    boolean fits(int minFields, int width) {
      return lastFilled < width && fields >= minFields;
    }
  }

  static final int UNBOUNDED = Integer.MAX_VALUE;

  private final TextBuffer buffer;
  private final Framing framing;
  private final RecordParser parser;
  private int position;
  private long line;
  private int records;
  private boolean afterGap;
  private boolean stopped;

  HeadCursor(TextBuffer buffer, Framing framing, long maxFieldSize, int position, long line) {
    this.buffer = buffer;
    this.framing = framing;
    this.parser = new RecordParser(framing, maxFieldSize);
    this.position = position;
    this.line = line;
  }

  static boolean startsWithSlashes(byte[] bytes, int at) {
    return bytes[at] == '/' && bytes[at + 1] == '/';
  }

  /** The next record that ends before the bound, if any. */
  @Nullable HeadRecord next(boolean skipsSlashes, int bound) {
    while (!stopped && position < bound) {
      int lineEnd = lineEnd(bound);
      buffer.fillTo(lineEnd + 2);
      byte[] bytes = buffer.bytes();
      if (lineEnd >= Math.min(bound, buffer.limit())) {
        break;
      } else if (lineEnd > position
          && !framing.startsComment(bytes, position)
          && !(skipsSlashes && startsWithSlashes(bytes, position))) {
        return parse(bound);
      }
      afterGap |= lineEnd == position && Dialect.endsBlankLine(bytes, lineEnd);
      line += Dialect.countsLine(bytes, lineEnd) ? 1 : 0;
      position = lineEnd + 1;
    }
    return null;
  }

  /**
   * The next line that is not blank if it starts with {@code #}, with the fields that it would have
   * as a record. Else nothing is consumed.
   */
  @Nullable HeadRecord nextHashLine(int bound) {
    int start = position;
    long startLine = line;
    for (; start < bound; start++) {
      buffer.fillTo(start + 1);
      if (!Dialect.isLineEnd(buffer.bytes()[start])) {
        break;
      }
      startLine += Dialect.countsLine(buffer.bytes(), start) ? 1 : 0;
    }
    if (start >= bound || buffer.bytes()[start] != '#') {
      return null;
    }
    position = start;
    line = startLine;
    int end = lineEnd(UNBOUNDED);
    boolean isRecord = parser.parse(buffer.bytes(), start, end + 1, false);
    return take(end, 0, isRecord ? parser.fault : "a quote is not closed on its line");
  }

  private int lineEnd(int bound) {
    int end = Words.find(buffer.bytes(), position, buffer.limit(), '\n', '\r');
    while (end == buffer.limit() && end < bound && readMore()) {
      end = Words.find(buffer.bytes(), end, buffer.limit(), '\n', '\r');
    }
    return end;
  }

  private @Nullable HeadRecord parse(int bound) {
    while (!parser.parse(
        buffer.bytes(),
        position,
        Math.min(bound, buffer.limit()),
        buffer.hasEnded() && buffer.limit() < bound)) {
      if (parser.damage != null) {
        stopped = true;
        return new HeadRecord(
            position,
            position,
            line,
            line,
            records,
            0,
            -1,
            afterGap,
            true,
            false,
            false,
            parser.damage,
            true);
      } else if (buffer.limit() >= bound) {
        stopped = true;
        return null;
      }
      readMore();
    }
    return take(parser.end, parser.innerLines, parser.fault);
  }

  /** Moves past the record that was parsed last, which ends there. */
  private HeadRecord take(int end, int innerLines, @Nullable String fault) {
    long nextLine = line + innerLines + (Dialect.countsLine(buffer.bytes(), end) ? 1 : 0);
    var seen =
        new HeadRecord(
            position,
            end,
            line,
            nextLine,
            records++,
            parser.fields,
            parser.lastFilled,
            afterGap,
            parser.hasQuotedField,
            parser.hasDoubledQuote,
            parser.hasNeedlessEscape,
            fault,
            false);
    position = end + 1;
    line = nextLine;
    afterGap = !seen.isFilled();
    return seen;
  }

  /** All of the head stays in the buffer, so what lies past its usual size counts as one record. */
  private boolean readMore() {
    buffer.checkRecordSize(Math.min(position, 2 * TextBuffer.HEAD), buffer.limit(), line);
    return buffer.fill();
  }
}
