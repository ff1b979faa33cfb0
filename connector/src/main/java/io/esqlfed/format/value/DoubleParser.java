package io.esqlfed.format.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Parses doubles. An inferred column accepts only numbers that lose no digits. */
final class DoubleParser extends ValueParser {
  /** A printer needs at most this many digits to tell a double from its neighbours. */
  private static final int PRINTED_DIGITS = 17;

  /** Amounts have fewer decimals than this, or more digits than a printed double has. */
  private static final int PRINTED_DECIMALS = 9;

  private final NumberText number = new NumberText();
  private final boolean declared;

  DoubleParser(boolean declared) {
    this.declared = declared;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    var doubles = (DoubleVector) out;
    double value = CommonNumbers.parseDouble(bytes, start, end);
    doubles.set(row, value);
    return !Double.isNaN(value) || parseAny(bytes, start, end, doubles, row);
  }

  private boolean parseAny(byte[] bytes, int start, int end, DoubleVector out, int row) {
    if (!number.scan(bytes, start, end)) {
      return parseNonFinite(bytes, start, end, out, row);
    } else if (!declared && number.isCode) {
      return false;
    }
    double kept =
        number.isShort()
            ? CommonNumbers.ifKept(number.unscaled, number.fractionDigits)
            : Double.NaN;
    if (kept < (double) CommonNumbers.EXACT_LIMIT) {
      out.set(row, number.negative ? -kept : kept);
      return true;
    }
    double value = JavaDoubleParser.parseDouble(bytes, start, end - start);
    out.set(row, value);
    if (value == 0) {
      return number.significantDigits(bytes, start) == 0;
    }
    // Nobody writes an amount with an exponent, so such a number was a float from the start.
    return Double.isFinite(value)
        && (declared || number.hasExponent || keepsDigits(Math.abs(value), bytes, start, end));
  }

  /** Returns whether the double represents exactly the number that was scanned. */
  private boolean keepsDigits(double value, byte[] bytes, int start, int end) {
    if (value >= (double) CommonNumbers.EXACT_LIMIT) {
      return false;
    } else if (number.significantDigits(bytes, start) <= CommonNumbers.KEPT_DIGITS) {
      return true;
    }
    BigDecimal written = NumberText.exact(bytes, start, end).abs();
    if (rounded(value, written.precision()).compareTo(written) == 0) {
      return true;
    }
    // Some printers get the last digit of a long fraction wrong, but none adds digits to a double
    // that needs 15 or fewer.
    return written.precision() <= PRINTED_DIGITS
        && written.scale() >= PRINTED_DECIMALS
        && rounded(value, CommonNumbers.KEPT_DIGITS).doubleValue() != value;
  }

  private static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static boolean parseNonFinite(
      byte[] bytes, int start, int end, DoubleVector out, int row) {
    int word = start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
    if (Ascii.isWord(bytes, word, end, "inf") || Ascii.isWord(bytes, word, end, "infinity")) {
      out.set(row, bytes[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
      return true;
    }
    out.set(row, Double.NaN);
    return Ascii.isWord(bytes, word, end, "nan");
  }

  @Override
  public String expected() {
    return declared ? "a number" : "a number whose digits a double keeps, with no leading zero";
  }
}
