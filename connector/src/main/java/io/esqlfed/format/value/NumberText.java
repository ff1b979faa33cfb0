package io.esqlfed.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.vector.LongVector;
import java.math.BigDecimal;

/** Splits a number written as {@code [sign] digits [. digits] [e [sign] digits]} into parts. */
final class NumberText {
  /** A plus sign before this many digits indicates a phone number. */
  private static final int PHONE_DIGITS = 7;

  /** Longer numbers are refused, since exact arithmetic on them takes quadratic time. */
  private static final int MAX_LENGTH = 2000;

  private static final int MAX_EXPONENT_DIGITS = 9;

  boolean negative;
  boolean hasPoint;
  boolean hasExponent;
  int exponent;
  int integerDigits;
  int fractionDigits;

  /** This holds the digits without the point, and is meaningful when {@link #isShort}. */
  long unscaled;

  /** If true, reading it as a number would lose a leading zero or a phone number's plus. */
  boolean isCode;

  /** Splits the text into its parts, or returns false if it is not a number. */
  boolean scan(byte[] bytes, int start, int end) {
    if (start == end || end - start > MAX_LENGTH) {
      return false;
    }
    byte sign = bytes[start];
    negative = sign == '-';
    int first = negative || sign == '+' ? start + 1 : start;
    unscaled = 0;
    int at = takeDigits(bytes, first, end);
    integerDigits = at - first;
    isCode =
        (integerDigits > 1 && bytes[first] == '0')
            || (sign == '+' && integerDigits >= PHONE_DIGITS);
    hasPoint = at < end && bytes[at] == '.';
    fractionDigits = 0;
    if (hasPoint) {
      int fraction = at + 1;
      at = takeDigits(bytes, fraction, end);
      fractionDigits = at - fraction;
    }

    hasExponent = at < end;
    exponent = 0;
    return integerDigits + fractionDigits > 0 && (!hasExponent || takeExponent(bytes, at, end));
  }

  /** Returns whether the number is {@link #unscaled} over ten to the {@link #fractionDigits}. */
  boolean isShort() {
    return !hasExponent && integerDigits + fractionDigits <= LongVector.MAX_DIGITS;
  }

  long signed() {
    return negative ? -unscaled : unscaled;
  }

  /** Returns the exact value of text that {@link #scan} accepted, without trailing zeros. */
  static BigDecimal exact(byte[] bytes, int start, int end) {
    return new BigDecimal(new String(bytes, start, end - start, US_ASCII)).stripTrailingZeros();
  }

  /** Counts the digits before the point. The count is negative for a small fraction. */
  static long magnitude(BigDecimal value) {
    return value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
  }

  /** Counts the scanned number's digits, from the first to the last that is not zero. */
  int significantDigits(byte[] bytes, int start) {
    int first = Ascii.isDigit(bytes[start]) || bytes[start] == '.' ? start : start + 1;
    int last = first + integerDigits + (hasPoint ? 1 : 0) + fractionDigits;
    while (first < last && bytes[first] <= '0') {
      first++;
    }
    while (first < last && bytes[last - 1] <= '0') {
      last--;
    }
    return last - first - (Words.find(bytes, first, last, '.') < last ? 1 : 0);
  }

  private int takeDigits(byte[] bytes, int start, int end) {
    long value = unscaled;
    int at = start;
    while (at < end && Ascii.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    unscaled = value;
    return at;
  }

  private boolean takeExponent(byte[] bytes, int start, int end) {
    int at = start + 1;
    if (at < end && (bytes[at] == '-' || bytes[at] == '+')) {
      at++;
    }
    if ((bytes[start] | 0x20) != 'e'
        || at == end
        || end - at > MAX_EXPONENT_DIGITS
        || Ascii.skipDigits(bytes, at, end) != end) {
      return false;
    }
    exponent = (bytes[at - 1] == '-' ? -1 : 1) * Ascii.digits(bytes, at, end);
    return true;
  }
}
