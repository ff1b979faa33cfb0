package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Proves which state of {@link Framing} a file is in at a cut, without reading all that comes
 * before it.
 *
 * <p>Every state is run at once over a window before the cut, and when all runs agree, that is the
 * state. A run is given up only when it stays in one quoted field across lines for longer than
 * {@code max_field_size}: were it the true one, the query would fail. While runs disagree the
 * window grows, if need be to the first record, where the state is known.
 */
final class SplitBoundary {
  /** One guess at the state, and the quoted field that it is in, if any. */
  private static final class Run {
    int state;
    long openedAt;
    boolean crossedLine;

    Run(int state, long openedAt) {
      this.state = state;
      this.openedAt = openedAt;
    }
  }

  private static final int CHUNK = 128 << 10;
  private static final int GROWTH = 8;

  private final FileBytes file;
  private final Framing framing;
  private final Dialect dialect;
  private final long maxFieldSize;
  private final ReadObserver observer;
  private final List<Run> runs = new ArrayList<>();

  SplitBoundary(FileBytes file, Framing framing, long maxFieldSize, ReadObserver observer) {
    this.file = file;
    this.framing = framing;
    this.dialect = framing.dialect();
    this.maxFieldSize = maxFieldSize;
    this.observer = observer;
  }

  /** The state before the byte at {@code cut}, given that a line starts at {@code firstRecord}. */
  int stateAt(long cut, long firstRecord, long firstWindow) throws IOException {
    // This much with no quote in it settles the matter, so no step goes much past it unasked.
    long decisive = Math.min(maxFieldSize, cut) + firstWindow;
    long window = firstWindow;
    while (true) {
      long from = Math.max(firstRecord, cut - window);
      runs.clear();
      IntStream states =
          from == firstRecord
              ? IntStream.of(Framing.LINE_START)
              : framing.reachableStates().stream();
      states.forEach(state -> runs.add(new Run(state, from)));
      runOver(from, cut);
      if (runs.size() == 1) {
        return runs.get(0).state;
      }
      window = window < decisive ? Math.min(window * GROWTH, decisive) : window * 2;
    }
  }

  private void runOver(long from, long cut) throws IOException {
    byte[] chunk = new byte[(int) Math.min(CHUNK, cut - from)];
    try (InputStream in = file.stream(from, cut)) {
      for (long offset = from; offset < cut; offset += chunk.length) {
        runOver(chunk, in.readNBytes(chunk, 0, (int) Math.min(chunk.length, cut - offset)), offset);
      }
    }
    observer.count(Counter.BYTES_READ, cut - from);
  }

  private void runOver(byte[] bytes, int length, long offset) {
    int quote = dialect.quotes() ? dialect.quote() : dialect.escape();
    int escape = dialect.escapes() ? dialect.escape() : quote;
    int at = 0;
    while (at < length) {
      step(bytes[at], offset + at);
      at++;
      if (!anyEscaped()) {
        int special = Words.find(bytes, at, length, quote, escape);
        for (at = leap(bytes, at, special); at < special; at++) {
          step(bytes[at], offset + at);
        }
      }
      prune(offset + at);
    }
  }

  private void step(byte b, long offset) {
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      int next = framing.next(run.state, b);
      if (!Framing.isQuoted(run.state) && run.state != Framing.AFTER_QUOTE) {
        run.openedAt = offset;
        run.crossedLine = false;
      }
      run.crossedLine |= Dialect.isLineEnd(b) && Framing.isQuoted(next);
      run.state = next;
    }
  }

  /**
   * Passes over most of a stretch that holds no quote or escape, and returns how far. In it a
   * quoted run stays quoted, and all others meet at the last line end or, with no comments,
   * delimiter.
   */
  private int leap(byte[] bytes, int start, int end) {
    int delimiter = dialect.comment().isEmpty() ? dialect.delimiter() : Dialect.NONE;
    int meeting = end - 1;
    while (meeting >= start && !Dialect.isLineEnd(bytes[meeting]) && bytes[meeting] != delimiter) {
      meeting--;
    }
    for (int i = 0; i < runs.size() && meeting >= start; i++) {
      Run run = runs.get(i);
      if (run.state != Framing.QUOTED) {
        run.state = framing.next(Framing.UNQUOTED, bytes[meeting]);
      } else if (!run.crossedLine) {
        run.crossedLine = Words.find(bytes, start, meeting + 1, '\n', '\r') <= meeting;
      }
    }
    return meeting + 1;
  }

  private boolean anyEscaped() {
    for (int i = 0; i < runs.size(); i++) {
      if (runs.get(i).state == Framing.ESCAPED_QUOTED
          || runs.get(i).state == Framing.ESCAPED_UNQUOTED) {
        return true;
      }
    }
    return false;
  }

  /** Drops the runs that would fail the query, and joins those that have come to agree. */
  private void prune(long offset) {
    for (int i = runs.size() - 1; i >= 0; i--) {
      Run run = runs.get(i);
      if (Framing.isQuoted(run.state)
          && run.crossedLine
          && offset - run.openedAt - 1 > maxFieldSize) {
        runs.remove(i);
        if (runs.isEmpty()) {
          var place =
              new RecordPosition(
                  RecordPosition.UNKNOWN, run.openedAt, RecordPosition.UNKNOWN, () -> "");
          throw DataErrors.damaged(
              file.path(),
              place,
              RecordParser.unclosedWithin(maxFieldSize),
              RecordAdvice.PLAIN_QUOTES);
        }
      } else if (joinsEarlier(i)) {
        runs.remove(i);
      }
    }
  }

  /** The joined run may be given up only when both could have been. */
  private boolean joinsEarlier(int index) {
    Run run = runs.get(index);
    for (int i = 0; i < index; i++) {
      Run earlier = runs.get(i);
      if (earlier.state == run.state) {
        earlier.openedAt = Math.max(earlier.openedAt, run.openedAt);
        earlier.crossedLine &= run.crossedLine;
        return true;
      }
    }
    return false;
  }
}
