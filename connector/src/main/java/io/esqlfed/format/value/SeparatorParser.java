package io.esqlfed.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.ValueFormat;
import java.util.Arrays;

/**
 * Numbers with grouped thousands, a decimal comma or a trailing minus, rewritten plainly for
 * another parser.
 */
final class SeparatorParser extends ValueParser {
  private static final int GROUP = 3;

  /** A space, the two no-break spaces, and the one that single-byte encodings have. */
  private static final byte[][] SPACES = {
    {' '}, "\u00a0".getBytes(UTF_8), "\u202f".getBytes(UTF_8), {(byte) 0xa0}
  };

  private final ValueParser plain;
  private final byte decimalMark;
  private final byte groupMark;
  private final byte[] rewritten = new byte[400];

  private SeparatorParser(ValueParser plain, char decimalMark, char groupMark) {
    this.plain = plain;
    this.decimalMark = (byte) decimalMark;
    this.groupMark = (byte) groupMark;
  }

  static ValueParser around(ValueParser plain, ValueFormat valueFormat, boolean declared) {
    return switch (valueFormat) {
      case DECIMAL_POINT -> new SeparatorParser(plain, '.', ',');
      case DECIMAL_COMMA -> new SeparatorParser(plain, ',', '.');
      case AMBIGUOUS_POINT ->
          new AmbiguousPointParser(around(plain, ValueFormat.STANDARD, declared));
      case ASSUMED_COMMA ->
          new AmbiguousPointParser(around(plain, ValueFormat.DECIMAL_COMMA, declared));
      default -> new TrailingMinusParser(plain, declared);
    };
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (start == end || end - start > rewritten.length) {
      return false;
    } else if (TrailingMinusParser.hasTrailingMinus(bytes, start, end)) {
      rewritten[0] = '-';
      return parseUnsigned(bytes, start, end - 1, 1, out, row);
    }
    int sign = bytes[start] == '-' || bytes[start] == '+' ? 1 : 0;
    rewritten[0] = bytes[start];
    return parseUnsigned(bytes, start + sign, end, sign, out, row);
  }

  /** Rewrites the digits after a sign of that length, which is in place already. */
  private boolean parseUnsigned(byte[] bytes, int first, int end, int sign, Vector out, int row) {
    int at = Ascii.skipDigits(bytes, first, end);
    System.arraycopy(bytes, first, rewritten, sign, at - first);
    int length = sign + at - first;
    int firstMark = at;
    // Groups are one to three digits, not from 0, and then threes, all after the same mark.
    boolean mayGroup = at > first && at - first <= GROUP && bytes[first] != '0';
    for (int group = afterMark(bytes, at, end);
        mayGroup
            && group > at
            && bytes[at] == bytes[firstMark]
            && Ascii.skipDigits(bytes, group, end) == group + GROUP;
        group = afterMark(bytes, at, end)) {
      System.arraycopy(bytes, group, rewritten, length, GROUP);
      length += GROUP;
      at = group + GROUP;
    }
    for (; at < end; at++) {
      if (bytes[at] == groupMark) {
        return false;
      }
      rewritten[length++] = bytes[at] == decimalMark ? (byte) '.' : bytes[at];
    }
    return plain.parse(rewritten, 0, length, out, row);
  }

  /** The index after the mark or space that parts two groups there, or {@code at} for none. */
  private int afterMark(byte[] bytes, int at, int end) {
    if (at == end || bytes[at] == decimalMark) {
      return at;
    } else if (bytes[at] == groupMark) {
      return at + 1;
    }
    for (byte[] space : SPACES) {
      if (Arrays.equals(bytes, at, Math.min(end, at + space.length), space, 0, space.length)) {
        return at + space.length;
      }
    }
    return at;
  }

  @Override
  public String expected() {
    return plain.expected() + ", written like " + (decimalMark == ',' ? "1.250,5" : "1,250.5");
  }
}
