package io.esqlfed.format.ndjson;

import io.esqlfed.format.text.Cell;

/** Iterates over the elements of an array or the members of an object, once validated. */
final class JsonEntries {
  private final JsonLexer lexer = new JsonLexer(Integer.MAX_VALUE);
  private boolean isObject;
  private int position;
  private long key;
  private long value;

  static boolean isArray(byte[] bytes, long cell) {
    return Cell.kind(cell) == Cell.COMPOSITE && bytes[Cell.start(cell)] == '[';
  }

  static boolean isObject(byte[] bytes, long cell) {
    return Cell.kind(cell) == Cell.COMPOSITE && bytes[Cell.start(cell)] == '{';
  }

  void open(byte[] bytes, long composite) {
    isObject = isObject(bytes, composite);
    position = Cell.start(composite) + 1;
  }

  /** Moves to the next entry, or returns false after the last. */
  boolean next(byte[] bytes) {
    int at = lexer.space(bytes, position);
    if (bytes[at] == ',') {
      at = lexer.space(bytes, at + 1);
    } else if (bytes[at] == '}' || bytes[at] == ']') {
      return false;
    }
    if (isObject) {
      int keyEnd = lexer.key(bytes, at);
      key = lexer.cell(bytes, at, keyEnd);
      at = lexer.punctuation(bytes, keyEnd, ':');
    }
    position = lexer.value(bytes, at, 0);
    value = lexer.cell(bytes, at, position);
    return true;
  }

  long key() {
    return key;
  }

  long value() {
    return value;
  }

  /** Returns whether a cell has anything but nulls and empty arrays and objects, at any depth. */
  static boolean holdsValue(byte[] bytes, long cell) {
    if (Cell.kind(cell) != Cell.COMPOSITE) {
      return !Cell.isNull(cell);
    }
    var entries = new JsonEntries();
    entries.open(bytes, cell);
    while (entries.next(bytes)) {
      if (holdsValue(bytes, entries.value())) {
        return true;
      }
    }
    return false;
  }
}
