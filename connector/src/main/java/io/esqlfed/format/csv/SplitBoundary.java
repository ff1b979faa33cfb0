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
 * Proves which {@link Framing} state a file is in at a split boundary, without reading everything
 * before it.
 *
 * <p>All states are run in parallel over a window before the boundary, and when the runs agree,
 * that is the state. A run is dropped only when it stays in one quoted field across lines for
 * longer than {@code max_field_size}, because the query would fail if that run were right. While
 * runs disagree the window grows, at most to the first record, where the state is known.
 */
final class SplitBoundary {
  /** Tracks one guess at the state, and the quoted field that it is in, if any. */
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

  /** Returns the state before {@code boundary}, given that {@code firstRecord} starts a line. */
  int stateAt(long boundary, long firstRecord, long firstWindow) throws IOException {
    // This much text without a quote decides the state, so the window tries this size first.
    long decisive = Math.min(maxFieldSize, boundary) + firstWindow;
    long window = firstWindow;
    while (true) {
      long from = Math.max(firstRecord, boundary - window);
      runs.clear();
      IntStream states =
          from == firstRecord
              ? IntStream.of(Framing.LINE_START)
              : framing.reachableStates().stream();
      states.forEach(state -> runs.add(new Run(state, from)));
      runOver(from, boundary);
      if (runs.size() == 1) {
        return runs.get(0).state;
      }
      window = window < decisive ? Math.min(window * GROWTH, decisive) : window * 2;
    }
  }

  private void runOver(long from, long boundary) throws IOException {
    byte[] chunk = new byte[(int) Math.min(CHUNK, boundary - from)];
    try (InputStream in = file.stream(from, boundary)) {
      for (long offset = from; offset < boundary; offset += chunk.length) {
        runOver(
            chunk,
            in.readNBytes(chunk, 0, (int) Math.min(chunk.length, boundary - offset)),
            offset);
      }
    }
    observer.count(Counter.BYTES_READ, boundary - from);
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
        for (at = skipPlainText(bytes, at, special); at < special; at++) {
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
   * Skips most of a range that has no quote or escape, and returns the index reached. A quoted run
   * stays quoted, and all others converge at the last line end or, without comments, delimiter.
   */
  private int skipPlainText(byte[] bytes, int start, int end) {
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

  /** Drops the runs that would fail the query, and merges those that agree. */
  private void prune(long offset) {
    for (int i = runs.size() - 1; i >= 0; i--) {
      Run run = runs.get(i);
      if (Framing.isQuoted(run.state)
          && run.crossedLine
          && offset - run.openedAt - 1 > maxFieldSize) {
        runs.remove(i);
        if (runs.isEmpty()) {
          long unknown = RecordPosition.UNKNOWN;
          var position = new RecordPosition(unknown, run.openedAt, unknown, () -> "");
          String reason = RecordParser.unclosedWithin(maxFieldSize);
          throw DataErrors.damaged(file.path(), position, reason, RecordAdvice.PLAIN_QUOTES);
        }
      } else if (mergesWithEarlier(i)) {
        runs.remove(i);
      }
    }
  }

  /** The merged run may be dropped only when both runs could have been. */
  private boolean mergesWithEarlier(int index) {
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
