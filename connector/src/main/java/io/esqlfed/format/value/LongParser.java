package io.esqlfed.format.value;

import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;

/** Parses integers: plain ones when inferred, and any exact notation when declared. */
final class LongParser extends ValueParser {
  private static final int MAX_LONG_DIGITS = 19;

  private final NumberText number = new NumberText();
  private final int bits;
  private final long max;
  private final boolean declared;

  LongParser(int bits, boolean declared) {
    this.bits = bits;
    this.max = Long.MAX_VALUE >> (Long.SIZE - bits);
    this.declared = declared;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    long value = CommonNumbers.parseLong(bytes, start, end);
    if (value != CommonNumbers.UNCOMMON) {
      ((LongVector) out).set(row, value);
      return isInRange(value);
    }
    return parseUncommon(bytes, start, end, (LongVector) out, row);
  }

  private boolean parseUncommon(byte[] bytes, int start, int end, LongVector out, int row) {
    if (!number.scan(bytes, start, end)) {
      return false;
    }
    boolean plain = !number.hasPoint && !number.hasExponent;
    if (!declared && (!plain || number.isCode)) {
      return false;
    }
    long value;
    if (plain && number.integerDigits <= MAX_LONG_DIGITS && number.unscaled >= 0) {
      value = number.signed();
    } else {
      BigDecimal exact = NumberText.exact(bytes, start, end);
      if (exact.scale() > 0
          || NumberText.magnitude(exact) > MAX_LONG_DIGITS
          || exact.toBigInteger().bitLength() >= Long.SIZE) {
        return false;
      }
      value = exact.longValue();
    }
    out.set(row, value);
    return isInRange(value);
  }

  private boolean isInRange(long value) {
    return value <= max && value >= -max - 1;
  }

  @Override
  public String expected() {
    return "a whole number within " + bits + " bits" + (declared ? "" : ", with no leading zero");
  }
}
