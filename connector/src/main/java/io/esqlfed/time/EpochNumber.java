package io.esqlfed.time;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.time.ParsedTimestamp.Precision;

/** Parses seconds or milliseconds since 1970, with an optional sign, fraction and exponent. */
enum EpochNumber implements TimestampParser {
  SECONDS(6),
  MILLIS(3);

  private static final int MAX_EXPONENT_DIGITS = 2;
  private static final int NOT_AN_EXPONENT = Integer.MIN_VALUE;

  /** A value up to this can take any further digit and be rounded down without overflow. */
  private static final long LIMIT = Long.MAX_VALUE / 10 - 1;

  /** The decimal point moves right by this many digits to give microseconds. */
  private final int shift;

  EpochNumber(int shift) {
    this.shift = shift;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    boolean negative = start < end && bytes[start] == '-';
    int first = skipSign(bytes, start, end);
    int point = Ascii.skipDigits(bytes, first, end);
    int last = point < end && bytes[point] == '.' ? Ascii.skipDigits(bytes, point + 1, end) : point;
    int exponent = last == end ? 0 : exponent(bytes, last, end);
    if (point == first || last == point + 1 || exponent == NOT_AN_EXPONENT) {
      return false;
    }

    int integerDigits = point - first + shift + exponent;
    long micros = 0;
    boolean truncated = false;
    for (int at = first; at < last || integerDigits > 0; at++) {
      if (at == point) {
        continue;
      }
      int digit = at < last ? bytes[at] - '0' : 0;
      if (integerDigits-- <= 0) {
        truncated |= digit != 0;
      } else if (micros > LIMIT) {
        return false;
      } else {
        micros = micros * 10 + digit;
      }
    }
    out.set(negative ? -micros - (truncated ? 1 : 0) : micros, truncated, Precision.ZONED_TIME);
    return true;
  }

  private static int exponent(byte[] bytes, int start, int end) {
    int first = skipSign(bytes, start + 1, end);
    if ((bytes[start] != 'e' && bytes[start] != 'E')
        || first == end
        || end - first > MAX_EXPONENT_DIGITS
        || Ascii.skipDigits(bytes, first, end) != end) {
      return NOT_AN_EXPONENT;
    }
    int exponent = Ascii.digits(bytes, first, end);
    return bytes[start + 1] == '-' ? -exponent : exponent;
  }

  private static int skipSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }
}
