package io.esqlfed.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.ValueFormat;
import java.util.Arrays;

/** Rewrites grouped thousands, a decimal comma or a trailing minus for a plain parser. */
final class SeparatorParser extends ValueParser {
  private static final int GROUP = 3;

  /** These are a space, the two no-break spaces, and the single-byte no-break space. */
  private static final byte[][] SPACES = {
    {' '}, "\u00a0".getBytes(UTF_8), "\u202f".getBytes(UTF_8), {(byte) 0xa0}
  };

  private final ValueParser plain;
  private final byte decimalSeparator;
  private final byte groupSeparator;
  private final byte[] rewritten = new byte[400];

  private SeparatorParser(ValueParser plain, char decimalSeparator, char groupSeparator) {
    this.plain = plain;
    this.decimalSeparator = (byte) decimalSeparator;
    this.groupSeparator = (byte) groupSeparator;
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

  /** Rewrites the digits after a sign of length {@code sign}, which is already written. */
  private boolean parseUnsigned(byte[] bytes, int first, int end, int sign, Vector out, int row) {
    int at = Ascii.skipDigits(bytes, first, end);
    System.arraycopy(bytes, first, rewritten, sign, at - first);
    int length = sign + at - first;
    int firstSeparator = at;
    // The first group has 1 to 3 digits and no leading 0. The others have 3, and one separator.
    boolean mayGroup = at > first && at - first <= GROUP && bytes[first] != '0';
    for (int group = afterSeparator(bytes, at, end);
        mayGroup
            && group > at
            && bytes[at] == bytes[firstSeparator]
            && Ascii.skipDigits(bytes, group, end) == group + GROUP;
        group = afterSeparator(bytes, at, end)) {
      System.arraycopy(bytes, group, rewritten, length, GROUP);
      length += GROUP;
      at = group + GROUP;
    }
    for (; at < end; at++) {
      if (bytes[at] == groupSeparator) {
        return false;
      }
      rewritten[length++] = bytes[at] == decimalSeparator ? (byte) '.' : bytes[at];
    }
    return plain.parse(rewritten, 0, length, out, row);
  }

  /** Returns the index after a group separator or space, or {@code at} if there is none. */
  private int afterSeparator(byte[] bytes, int at, int end) {
    if (at == end || bytes[at] == decimalSeparator) {
      return at;
    } else if (bytes[at] == groupSeparator) {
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
    return plain.expected() + ", written like " + (decimalSeparator == ',' ? "1.250,5" : "1,250.5");
  }
}
