package io.esqlfed.format.csv;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;

/** The {@code [a,b]} syntax for lists, whose elements may be quoted. */
final class BracketLists {
  private final Dialect dialect;
  private int next;
  private int close;

  BracketLists(Dialect dialect) {
    this.dialect = dialect;
  }

  /** The index of the bracket that closes the one at {@code open}, or -1. */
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

  /** Starts on the elements of a cell, or returns false when it is no list. */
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

  /** The next element without padding or quotes. It is unquoted in place, in the mirror. */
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

  /** The index of the comma or bracket that ends the element that starts there, or {@code end}. */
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
