package io.esqlfed.format.ndjson;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.format.value.CommonNumbers;
import java.util.HexFormat;

/**
 * Validates and skips JSON tokens in a {@link TextBuffer}. Each method takes the index at which a
 * token starts and returns the index after it, or throws {@link InvalidJson}. None tests for the
 * buffer's limit, because the 0 byte there belongs to no token.
 */
final class JsonLexer {
  // Python writes these two words for doubles.
  private static final long NAN = Words.of("NaN");
  private static final long INFINITY = Words.of("Infinity");

  private static final int UNICODE_ESCAPE = "\\u0000".length();

  private final int maxDepth;

  /** If true, a line end is white space and not the end of the record. */
  boolean spansLines = true;

  private boolean sawEscape;

  JsonLexer(int maxDepth) {
    this.maxDepth = maxDepth;
  }

  int space(byte[] bytes, int start) {
    return bytes[start] > ' ' ? start : moreSpace(bytes, start);
  }

  private int moreSpace(byte[] bytes, int start) {
    for (int at = start; ; at++) {
      byte b = bytes[at];
      if (b != ' ' && b != '\t' && b != '\r' && (b != '\n' || !spansLines)) {
        return at;
      }
    }
  }

  /** Skips one structural character, and any space around it. */
  int punctuation(byte[] bytes, int start, char expected) {
    int at = space(bytes, start);
    if (bytes[at] != expected) {
      throw InvalidJson.expected("'" + expected + "'", at);
    }
    return space(bytes, at + 1);
  }

  /** Skips any value that is nested in {@code depth} arrays and objects. */
  int value(byte[] bytes, int start, int depth) {
    byte first = bytes[start];
    if (first == '"') {
      return string(bytes, start);
    } else if (first <= '9') {
      return number(bytes, start);
    } else if (first == '{' || first == '[') {
      return composite(bytes, start, depth + 1);
    }
    return literal(bytes, start);
  }

  /** Returns the cell for the value skipped last. A string is unescaped into the mirror. */
  long cell(byte[] bytes, int start, int end) {
    byte first = bytes[start];
    if (first == '"') {
      return sawEscape
          ? unescape(bytes, start + 1, end - 1)
          : Cell.of(Cell.JSON_STRING, start + 1, end - 1);
    } else if (first == '{' || first == '[') {
      return Cell.of(Cell.COMPOSITE, start, end);
    }
    return first == 'n' ? Cell.NULL : Cell.of(Cell.BARE, start, end);
  }

  /** Skips a key, but not its colon. */
  int key(byte[] bytes, int start) {
    if (bytes[start] != '"') {
      throw InvalidJson.expected("a key in double quotes", start);
    }
    return string(bytes, start);
  }

  void checkDepth(int depth, int at) {
    if (depth > maxDepth) {
      throw InvalidJson.tooDeep(at);
    }
  }

  private int string(byte[] bytes, int open) {
    sawEscape = false;
    int at = open + 1;
    while (true) {
      long stops = PlainScalars.stringStops(Words.read(bytes, at));
      if (stops == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Words.firstFlag(stops);
      if (bytes[at] == '"') {
        return at + 1;
      }
      at = escape(bytes, at);
    }
  }

  private int escape(byte[] bytes, int at) {
    if (bytes[at] != '\\') {
      throw InvalidJson.expected("a closing quote before any control character", at);
    }
    sawEscape = true;
    if (bytes[at + 1] != 'u') {
      escaped(bytes, at + 1);
      return at + 2;
    }
    return at + Character.charCount(codePoint(bytes, at)) * UNICODE_ESCAPE;
  }

  private static int number(byte[] bytes, int start) {
    int first = start + CommonNumbers.minus(bytes[start]);
    if (bytes[first] == 'I') {
      return literal(bytes, first);
    }
    int at = digits(bytes, first);
    if (CommonNumbers.hasLeadingZero(bytes[first], at - first)) {
      throw InvalidJson.expected("a number with no leading zero", start);
    }
    if (bytes[at] == '.') {
      at = digits(bytes, at + 1);
    }
    if ((bytes[at] | 0x20) == 'e') {
      at = digits(bytes, bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
    }
    return at;
  }

  /** Skips one digit or more. */
  private static int digits(byte[] bytes, int start) {
    int at = start;
    long others = CommonNumbers.firstNonDigit(Words.read(bytes, at));
    while (others == 0) {
      at += Long.BYTES;
      others = CommonNumbers.firstNonDigit(Words.read(bytes, at));
    }
    int end = at + Words.firstFlag(others);
    if (end == start) {
      throw InvalidJson.expected("a value", start);
    }
    return end;
  }

  private static int literal(byte[] bytes, int start) {
    long word = Words.read(bytes, start);
    int afterBoolean = PlainScalars.bool(start, word);
    if (afterBoolean != PlainScalars.OTHER) {
      return afterBoolean;
    } else if ((int) word == PlainScalars.NULL) {
      return start + 4;
    } else if (word << 40 == NAN << 40) {
      return start + 3;
    } else if (word == INFINITY) {
      return start + 8;
    }
    throw InvalidJson.expected("a value", start);
  }

  private int composite(byte[] bytes, int open, int depth) {
    checkDepth(depth, open);
    boolean isObject = bytes[open] == '{';
    char close = isObject ? '}' : ']';
    int at = space(bytes, open + 1);
    if (bytes[at] == close) {
      return at + 1;
    }
    while (true) {
      if (isObject) {
        at = punctuation(bytes, key(bytes, at), ':');
      }
      at = space(bytes, value(bytes, at, depth));
      if (bytes[at] == close) {
        return at + 1;
      } else if (bytes[at] != ',') {
        throw InvalidJson.expected("',' or '" + close + "'", at);
      }
      at = space(bytes, at + 1);
    }
  }

  private static long unescape(byte[] bytes, int start, int end) {
    int plainStart = TextBuffer.mirror(bytes, start);
    int plainEnd = plainStart;
    int at = start;
    while (at < end) {
      if (bytes[at] != '\\') {
        int run = Words.find(bytes, at, end, '\\') - at;
        System.arraycopy(bytes, at, bytes, plainEnd, run);
        plainEnd += run;
        at += run;
      } else if (bytes[at + 1] != 'u') {
        bytes[plainEnd++] = (byte) escaped(bytes, at + 1);
        at += 2;
      } else {
        int codePoint = codePoint(bytes, at);
        plainEnd = writeUtf8(codePoint, bytes, plainEnd);
        at += Character.charCount(codePoint) * UNICODE_ESCAPE;
      }
    }
    return Cell.of(Cell.JSON_STRING, plainStart, plainEnd);
  }

  private static int escaped(byte[] bytes, int at) {
    return switch (bytes[at]) {
      case '"', '\\', '/' -> bytes[at];
      case 'n' -> '\n';
      case 't' -> '\t';
      case 'r' -> '\r';
      case 'b' -> '\b';
      case 'f' -> '\f';
      default -> throw InvalidJson.expected("an escape that JSON has", at);
    };
  }

  /** Decodes one Unicode escape, or two that form a surrogate pair. */
  private static int codePoint(byte[] bytes, int at) {
    char first = codeUnit(bytes, at);
    if (!Character.isSurrogate(first)) {
      return first;
    }
    int next = at + UNICODE_ESCAPE;
    char second = bytes[next] == '\\' && bytes[next + 1] == 'u' ? codeUnit(bytes, next) : 0;
    if (!Character.isSurrogatePair(first, second)) {
      throw InvalidJson.expected("both halves of a surrogate pair", at);
    }
    return Character.toCodePoint(first, second);
  }

  private static char codeUnit(byte[] bytes, int escape) {
    int unit = 0;
    for (int at = escape + 2; at < escape + UNICODE_ESCAPE; at++) {
      if (!HexFormat.isHexDigit(bytes[at])) {
        throw InvalidJson.expected("four hexadecimal digits", at);
      }
      unit = unit << 4 | HexFormat.fromHexDigit(bytes[at]);
    }
    return (char) unit;
  }

  private static int writeUtf8(int codePoint, byte[] bytes, int start) {
    int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    int lead = following == 0 ? 0 : 0xff80 >> following;
    bytes[start] = (byte) (lead | codePoint >> (6 * following));
    for (int i = 1; i <= following; i++) {
      bytes[start + i] = (byte) (0x80 | (codePoint >> (6 * (following - i)) & 0x3f));
    }
    return start + following + 1;
  }
}
