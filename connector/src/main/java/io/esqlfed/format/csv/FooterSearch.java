package io.esqlfed.format.csv;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.TextBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds where the last few records in a buffer start. A record cannot be the footer once enough
 * others follow it, so this needs neither the file's end nor the other splits.
 */
final class FooterSearch {
  private final Framing framing;
  private final int quote;
  private final int escape;

  /** This ring buffer holds the latest record starts. */
  private final int[] starts;

  FooterSearch(Framing framing, int records) {
    this.framing = framing;
    Dialect dialect = framing.dialect();
    quote = dialect.quotes() ? dialect.quote() : dialect.escape();
    escape = dialect.escapes() ? dialect.escape() : quote;
    starts = new int[records];
  }

  /** Returns the index, at or after the position, from which records may be the footer. */
  int dataEnd(TextBuffer buffer) {
    if (starts.length == 0) {
      return buffer.limit();
    }
    List<Integer> last = lastRecords(buffer, buffer.position());
    return last.size() < starts.length ? buffer.position() : last.get(0);
  }

  /** Returns the starts of the last complete records, in order. A line starts at {@code from}. */
  List<Integer> lastRecords(TextBuffer buffer, int from) {
    byte[] bytes = buffer.bytes();
    int limit = buffer.limit();
    int found = 0;
    int special = quote == Dialect.NONE ? limit : -1;
    for (int start = from, end; start < limit; start = end + 1) {
      end = Words.find(bytes, start, limit, '\n', '\r');
      special = special < start ? Words.find(bytes, start, limit, quote, escape) : special;
      end = special < end ? recordEnd(bytes, start, limit) : end;
      if ((end < limit || buffer.hasEnded())
          && !isBlank(bytes, start, end)
          && !framing.startsComment(bytes, start)) {
        starts[found++ % starts.length] = start;
      }
    }
    return IntStream.range(Math.max(0, found - starts.length), found)
        .mapToObj(i -> starts[i % starts.length])
        .toList();
  }

  /** A line of tabs is an empty record, and not blank, if tab is the delimiter. */
  private boolean isBlank(byte[] bytes, int start, int end) {
    return Ascii.trimStart(bytes, start, end) == end
        && Words.find(bytes, start, end, framing.dialect().delimiter()) == end;
  }

  private int recordEnd(byte[] bytes, int start, int limit) {
    int state = Framing.LINE_START;
    int at = start;
    while (at < limit && (state = framing.next(state, bytes[at])) != Framing.LINE_START) {
      at++;
    }
    return at;
  }
}
