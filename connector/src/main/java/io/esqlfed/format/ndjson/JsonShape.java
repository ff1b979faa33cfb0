package io.esqlfed.format.ndjson;

import io.esqlfed.dataset.Limits;
import io.esqlfed.format.text.TextBuffer;

/** Says how a file lays out its rows, which is detected from its first line. */
enum JsonShape {
  /** Every line end ends a record, so a bad line costs one row and the file can be split. */
  LINES("one object a line"),
  /** Objects span or share lines, or are in an array, or are under {@code records_path}. */
  DOCUMENTS("JSON documents");

  final String description;

  JsonShape(String description) {
    this.description = description;
  }

  /**
   * Detects the shape without consuming text. The buffer must be at the start of the file. Unless
   * records may span lines, only an array can be a document.
   */
  static JsonShape of(TextBuffer buffer, boolean spansLines) {
    int first = nextToken(buffer, buffer.position());
    byte opening = buffer.bytes()[first];
    if (opening != '[' && (opening != '{' || !spansLines)) {
      return LINES;
    }
    int second = nextToken(buffer, first + 1);
    if (opening == '[' && (buffer.bytes()[second] == '{' || buffer.bytes()[second] == ']')) {
      return DOCUMENTS;
    }
    int lineEnd = endOfWholeLine(buffer, first);
    // An array on a line of its own is a bad row only if other rows follow it.
    return lineEnd >= 0 && (opening == '{' || nextToken(buffer, lineEnd) < buffer.limit())
        ? LINES
        : DOCUMENTS;
  }

  /**
   * Returns the end of the first line, or -1 if a record is open there or the line runs past the
   * head with several objects on it. Strings cannot span lines, so an open one makes a bad line.
   */
  private static int endOfWholeLine(TextBuffer buffer, int start) {
    int depth = 0;
    boolean inString = false;
    boolean escaped = false;
    boolean mayBeOneRow = buffer.bytes()[start] == '{';
    for (int at = start; mayBeOneRow || at - start < TextBuffer.HEAD; at++) {
      if (at == buffer.limit()) {
        buffer.checkRecordSize(start, mayBeOneRow ? at : start, 1);
        buffer.fill();
        // At the end of the file, the buffer drops any Ctrl-Z that this loop has passed.
        at = Math.min(at, buffer.limit() - 1);
      }
      byte b = buffer.bytes()[at];
      if (b == '\n') {
        return depth <= 0 || inString || isCutShort(buffer, start, at) ? at : -1;
      } else if (inString) {
        inString = escaped || b != '"';
        escaped = !escaped && b == '\\';
      } else if (b == '{' || b == '[') {
        mayBeOneRow &= at == start || depth > 0;
        depth++;
      } else {
        inString = b == '"';
        depth -= b == '}' || b == ']' ? 1 : 0;
      }
    }
    return -1;
  }

  /** Returns whether an open line is followed by what no document could have there. */
  private static boolean isCutShort(TextBuffer buffer, int start, int lineEnd) {
    int next = nextToken(buffer, lineEnd);
    int last = lineEnd;
    while (last > start && (buffer.bytes()[last] & 0xff) <= ' ') {
      last--;
    }
    byte[] bytes = buffer.bytes();
    if (next == buffer.limit()) {
      return bytes[start] == '{';
    }
    return bytes[next] == '{' && ("[,:".indexOf(bytes[last]) < 0 || standsAlone(buffer, next));
  }

  /** Returns whether an object is followed by another or by the end, and so is inside nothing. */
  private static boolean standsAlone(TextBuffer buffer, int open) {
    buffer.fillTo(open + TextBuffer.HEAD);
    try {
      int next =
          nextToken(
              buffer,
              new JsonLexer(Limits.DEFAULT.maxNestingDepth()).value(buffer.bytes(), open, 0));
      return next == buffer.limit() || buffer.bytes()[next] == '{';
    } catch (InvalidJson incomplete) {
      return false;
    }
  }

  /** Returns the next index that is not white space, looking at most a head's length ahead. */
  private static int nextToken(TextBuffer buffer, int start) {
    for (int at = start; ; at++) {
      buffer.fillTo(at + 1);
      if (at >= buffer.limit()
          || (buffer.bytes()[at] & 0xff) > ' '
          || at - start > TextBuffer.HEAD) {
        return Math.min(at, buffer.limit());
      }
    }
  }
}
