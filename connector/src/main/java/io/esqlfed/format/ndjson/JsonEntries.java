package io.esqlfed.format.ndjson;

import io.esqlfed.bytes.Words;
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
    openAt(bytes, Cell.start(composite));
  }

  void openAt(byte[] bytes, int bracket) {
    isObject = bytes[bracket] == '{';
    position = bracket + 1;
  }

  /** Moves to the next entry and reads it, or returns false after the last. */
  boolean next(byte[] bytes) {
    if (!advance(bytes)) {
      return false;
    }
    readEntry(bytes);
    return true;
  }

  /**
   * Moves to the start of the next entry. After the last it moves past the end, and returns false.
   */
  boolean advance(byte[] bytes) {
    int at = lexer.space(bytes, position);
    byte next = bytes[at];
    if (next == '}' || next == ']') {
      position = at + 1;
      return false;
    }
    position = next == ',' ? lexer.space(bytes, at + 1) : at;
    return true;
  }

  void readEntry(byte[] bytes) {
    int at = position;
    if (isObject) {
      int keyEnd = lexer.key(bytes, at);
      key = lexer.cell(bytes, at, keyEnd);
      at = lexer.punctuation(bytes, keyEnd, ':');
    }
    readValue(bytes, at);
  }

  /**
   * Reads the entry's value if its key and colon are written as expected, and says whether they
   * are.
   */
  boolean readEntryOf(ExpectedText keyAndColon, byte[] bytes) {
    if (!keyAndColon.isAt(bytes, position)) {
      return false;
    }
    readValue(bytes, lexer.space(bytes, position + keyAndColon.length));
    return true;
  }

  private void readValue(byte[] bytes, int start) {
    long word = Words.read(bytes, start);
    int end = PlainScalars.OTHER;
    if ((byte) word == '"') {
      end = PlainScalars.string(bytes, start, word);
      value = Cell.of(Cell.JSON_STRING, start + 1, end - 1);
    } else if ((byte) word <= '9') {
      end = PlainScalars.number(bytes, start, word);
      value = Cell.of(Cell.BARE, start, end);
    }
    if (end == PlainScalars.OTHER) {
      end = lexer.value(bytes, start, 0);
      value = lexer.cell(bytes, start, end);
    }
    position = end;
  }

  int position() {
    return position;
  }

  /** Moves past an entry that the caller has read itself. */
  void skipTo(int end) {
    position = end;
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
