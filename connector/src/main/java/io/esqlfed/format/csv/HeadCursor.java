package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.TextBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the records of a file's head in one dialect, without consuming them. The result
 * depends only on the text, never on how much of it is buffered.
 */
final class HeadCursor {
  /**
   * Describes one record of the head.
   *
   * @param recordsBefore counts the records that the cursor met before it, including empty ones
   * @param afterGap is true if a blank line or an empty record comes right before it
   * @param fault says why it is malformed, or is null
   * @param isDamaged is true if its end cannot be found, so that no record follows it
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

    boolean isFilled() {
      return lastFilled >= 0 || fault != null;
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

  /** Returns the next record that ends before the bound, or null. */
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

  /** Parses the next non-blank line if it starts with {@code #}, or else stays and returns null. */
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

  /** Moves past the record that was parsed last. */
  private HeadRecord take(int end, int innerLines, @Nullable String fault) {
    long nextLine = line + innerLines + (Dialect.countsLine(buffer.bytes(), end) ? 1 : 0);
    var record =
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
    afterGap = !record.isFilled();
    return record;
  }

  /** The whole head stays in the buffer, so text past its usual size counts as one record. */
  private boolean readMore() {
    buffer.checkRecordSize(Math.min(position, 2 * TextBuffer.HEAD), buffer.limit(), line);
    return !buffer.hasEnded() && buffer.fill();
  }
}
