package io.esqlfed.format.value;

import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.spark.sql.types.DecimalType;

/** Parses decimals that fit their precision and scale without rounding. */
final class DecimalParser extends ValueParser {
  private final NumberText number = new NumberText();
  private final DecimalType type;
  private final boolean declared;
  private final boolean unsignedLong;

  DecimalParser(DecimalType type, boolean declared, boolean unsignedLong) {
    this.declared = declared;
    this.type = type;
    this.unsignedLong = unsignedLong;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (!number.scan(bytes, start, end) || (!declared && number.isCode)) {
      return false;
    }
    int maxIntegerDigits = type.precision() - type.scale();
    if (out instanceof LongVector longs
        && number.isShort()
        && number.integerDigits <= maxIntegerDigits
        && number.fractionDigits <= type.scale()) {
      long unscaled = number.signed();
      for (int scale = number.fractionDigits; scale < type.scale(); scale++) {
        unscaled *= 10;
      }
      longs.set(row, unscaled);
      return true;
    }
    BigDecimal exact = NumberText.exact(bytes, start, end);
    if (exact.scale() > type.scale() || NumberText.magnitude(exact) > maxIntegerDigits) {
      return false;
    }
    out.put(row, exact.setScale(type.scale(), RoundingMode.UNNECESSARY));
    return !unsignedLong || (exact.signum() >= 0 && exact.toBigInteger().bitLength() <= Long.SIZE);
  }

  @Override
  public String expected() {
    return unsignedLong
        ? "a whole number from 0 to 18446744073709551615"
        : "a number that fits " + type.simpleString() + " exactly";
  }
}
