package io.esqlfed.format.csv;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;

/** Parses the {@code [a,b]} list syntax, whose elements may be quoted. */
final class BracketLists {
  private final Dialect dialect;
  private int next;
  private int close;

  BracketLists(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Returns the index of the bracket that closes the one at {@code open}, or -1. */
  static int close(byte[] bytes, int open, int end, Dialect dialect) {
    for (int at = elementEnd(bytes, open + 1, end, dialect);
        at < end;
        at = elementEnd(bytes, at + 1, end, dialect)) {
      if (bytes[at] == ']') {
        return at;
      }
    }
    return -1;
  }

  /** Starts iterating over a cell's elements, or returns false if the cell is not a list. */
  boolean open(byte[] bytes, long cell) {
    long list = Cell.trim(bytes, cell);
    int open = Cell.start(list);
    close = Cell.end(list) - 1;
    if (Cell.length(list) < 2
        || bytes[open] != '['
        || close(bytes, open, close + 1, dialect) != close) {
      return false;
    }
    boolean isEmpty = Ascii.trimStart(bytes, open + 1, close) == close;
    next = isEmpty ? close + 1 : open + 1;
    return true;
  }

  boolean hasNext() {
    return next <= close;
  }

  /** Returns the next element, trimmed and unquoted in place in the buffer's mirror. */
  long next(byte[] bytes) {
    int end = elementEnd(bytes, next, close, dialect);
    long element = Cell.trim(bytes, Cell.of(Cell.BARE, next, end));
    next = end + 1;
    int first = Cell.start(element);
    int last = Cell.end(element) - 1;
    if (last <= first
        || bytes[first] != dialect.quote()
        || closingQuote(bytes, first, end, dialect) != last) {
      return element;
    }
    int plainEnd = first;
    for (int at = first + 1; at < last; at++) {
      at += bytes[at] == dialect.quote() || bytes[at] == dialect.escape() ? 1 : 0;
      bytes[plainEnd++] = bytes[at];
    }
    return Cell.of(Cell.QUOTED, first, plainEnd);
  }

  /** Returns the index of the comma or bracket that ends the element, or {@code end}. */
  private static int elementEnd(byte[] bytes, int start, int end, Dialect dialect) {
    int at = Ascii.trimStart(bytes, start, end);
    if (at < end && bytes[at] == dialect.quote()) {
      at = closingQuote(bytes, at, end, dialect);
    }
    for (int depth = 0; at < end; at++) {
      if (depth == 0 && (bytes[at] == ',' || bytes[at] == ']')) {
        return at;
      }
      depth += bytes[at] == '[' ? 1 : bytes[at] == ']' ? -1 : 0;
    }
    return end;
  }

  private static int closingQuote(byte[] bytes, int open, int end, Dialect dialect) {
    for (int at = open + 1; at < end; at++) {
      boolean doubled =
          bytes[at] == dialect.quote() && at + 1 < end && bytes[at + 1] == dialect.quote();
      if (doubled || bytes[at] == dialect.escape()) {
        at++;
      } else if (bytes[at] == dialect.quote()) {
        return at;
      }
    }
    return end;
  }
}
