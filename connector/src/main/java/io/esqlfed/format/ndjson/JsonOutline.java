package io.esqlfed.format.ndjson;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.text.Cell;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Walks the JSON around the rows of a {@link JsonShape#DOCUMENTS} file, in small steps so that it
 * streams. A step changes no state until all its text is seen, so it can be retried after a fill.
 */
final class JsonOutline {
  private enum Expecting {
    TOP,
    FIRST_ELEMENT,
    ELEMENT,
    AFTER_ELEMENT,
    FIRST_MEMBER,
    MEMBER,
    AFTER_MEMBER
  }

  private final JsonLexer lexer;
  private final @Nullable String recordsPath;

  /** This holds the rest of the path for each open object on the way to the rows. */
  private final Deque<String> pathsLeft = new ArrayDeque<>();

  private Expecting state = Expecting.TOP;
  private boolean inOuterArray;
  private boolean foundRows;
  private boolean missedRows;

  JsonOutline(JsonLexer lexer, @Nullable String recordsPath) {
    this.lexer = lexer;
    this.recordsPath = recordsPath;
  }

  /** Returns whether the text may end here. */
  boolean isBetweenDocuments() {
    return state == Expecting.TOP;
  }

  /** Returns whether a row starts here. If so call {@link #passRow} next, else {@link #step}. */
  boolean startsRow(byte b) {
    return switch (state) {
      case TOP -> recordsPath == null && b != '[';
      case FIRST_ELEMENT -> b != ']' && holdsRows();
      case ELEMENT -> holdsRows();
      default -> false;
    };
  }

  void passRow() {
    state = state == Expecting.TOP ? Expecting.TOP : Expecting.AFTER_ELEMENT;
  }

  /** Returns whether the last step closed a document with no array at {@code records_path}. */
  boolean missedRows() {
    return missedRows;
  }

  /** Returns whether a document is open in which no array of rows has been found yet. */
  boolean isSearchingDocument() {
    return !pathsLeft.isEmpty() && !foundRows;
  }

  /** Goes back to before the open document. */
  void leaveDocument() {
    pathsLeft.clear();
    state = inOuterArray ? Expecting.ELEMENT : Expecting.TOP;
  }

  /** Takes one step from a byte that is not white space, and returns the index after it. */
  int step(byte[] bytes, int at, int limit) {
    missedRows = false;
    byte b = bytes[at];
    if (state == Expecting.MEMBER || (state == Expecting.FIRST_MEMBER && b != '}')) {
      return member(bytes, at, limit);
    }
    state =
        switch (state) {
          case TOP, ELEMENT -> open(b, at);
          case FIRST_ELEMENT -> b == ']' ? closeArray() : open(b, at);
          case AFTER_ELEMENT -> b == ',' ? Expecting.ELEMENT : expect(b, ']', at, this::closeArray);
          default -> b == ',' ? Expecting.MEMBER : expect(b, '}', at, this::closeObject);
        };
    return at + 1;
  }

  /** Under {@code records_path}, an outermost array holds documents and not rows. */
  private boolean holdsRows() {
    return recordsPath == null || !pathsLeft.isEmpty();
  }

  private Expecting open(byte b, int at) {
    if (b == '[' && state == Expecting.TOP) {
      inOuterArray = true;
      return Expecting.FIRST_ELEMENT;
    } else if (b != '{') {
      throw InvalidJson.expected("an object that holds records_path", at);
    }
    pathsLeft.push(requireNonNull(recordsPath));
    foundRows = false;
    return Expecting.FIRST_MEMBER;
  }

  private int member(byte[] bytes, int start, int limit) {
    int keyEnd = lexer.key(bytes, start);
    String key = Cell.text(bytes, lexer.cell(bytes, start, keyEnd));
    int value = lexer.punctuation(bytes, keyEnd, ':');
    String left = pathsLeft.element();
    if (bytes[value] == '[' && left.equals(key)) {
      foundRows = true;
      state = Expecting.FIRST_ELEMENT;
      return value + 1;
    } else if (bytes[value] == '{' && left.startsWith(key + ".")) {
      pathsLeft.push(left.substring(key.length() + 1));
      state = Expecting.FIRST_MEMBER;
      return value + 1;
    }
    int end = lexer.value(bytes, value, pathsLeft.size());
    if (end == limit) {
      throw InvalidJson.expected("',' or '}'", end);
    }
    state = Expecting.AFTER_MEMBER;
    return end;
  }

  private Expecting closeArray() {
    if (!pathsLeft.isEmpty()) {
      return Expecting.AFTER_MEMBER;
    }
    inOuterArray = false;
    return Expecting.TOP;
  }

  private Expecting closeObject() {
    pathsLeft.pop();
    if (!pathsLeft.isEmpty()) {
      return Expecting.AFTER_MEMBER;
    }
    missedRows = !foundRows;
    return inOuterArray ? Expecting.AFTER_ELEMENT : Expecting.TOP;
  }

  private static Expecting expect(byte b, char close, int at, Supplier<Expecting> then) {
    if (b != close) {
      throw InvalidJson.expected("',' or '" + close + "'", at);
    }
    return then.get();
  }
}
