package io.esqlfed.time;

/** A count of seconds or milliseconds since 1970, with an optional sign, fraction and exponent. */
enum EpochNumber implements TimestampParser {
  SECONDS(6),
  MILLIS(3);

  private static final int MAX_EXPONENT_DIGITS = 2;
  private static final int NOT_AN_EXPONENT = Integer.MIN_VALUE;

  /** The largest value that can take one more digit, of any size, and then be rounded down. */
  private static final long LIMIT = Long.MAX_VALUE / 10 - 1;

  /** How far the decimal point moves right to give microseconds. */
  private final int shift;

  EpochNumber(int shift) {
    this.shift = shift;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    boolean negative = start < end && bytes[start] == '-';
    int first = skipSign(bytes, start, end);
    int point = skipDigits(bytes, first, end);
    int last = point < end && bytes[point] == '.' ? skipDigits(bytes, point + 1, end) : point;
    int exponent = last == end ? 0 : exponent(bytes, last, end);
    if (point == first || last == point + 1 || exponent == NOT_AN_EXPONENT) {
      return false;
    }

    int wholeDigits = point - first + shift + exponent;
    long micros = 0;
    boolean cut = false;
    for (int at = first; at < last || wholeDigits > 0; at++) {
      if (at == point) {
        continue;
      }
      int digit = at < last ? bytes[at] - '0' : 0;
      if (wholeDigits-- <= 0) {
        cut |= digit != 0;
      } else if (micros > LIMIT) {
        return false;
      } else {
        micros = micros * 10 + digit;
      }
    }
    out.set(negative ? -micros - (cut ? 1 : 0) : micros, cut, ParsedTimestamp.Precision.ZONED_TIME);
    return true;
  }

  private static int exponent(byte[] bytes, int start, int end) {
    int first = skipSign(bytes, start + 1, end);
    if ((bytes[start] != 'e' && bytes[start] != 'E')
        || first == end
        || end - first > MAX_EXPONENT_DIGITS
        || skipDigits(bytes, first, end) != end) {
      return NOT_AN_EXPONENT;
    }
    int exponent = 0;
    for (int at = first; at < end; at++) {
      exponent = exponent * 10 + bytes[at] - '0';
    }
    return bytes[start + 1] == '-' ? -exponent : exponent;
  }

  private static int skipSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  private static int skipDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
