package io.esqlfed.format.value;

import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Parses floats, if the float rounds back to every digit that was written. */
final class FloatParser extends ValueParser {
  /** A float keeps any number of up to six digits. */
  private static final long ALWAYS_KEPT = 1_000_000;

  private final NumberText number = new NumberText();
  private final DoubleParser nonFinite = new DoubleParser(true);

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (!number.scan(bytes, start, end)) {
      return nonFinite.parse(bytes, start, end, out, row);
    }
    float value = JavaFloatParser.parseFloat(bytes, start, end - start);
    ((DoubleVector) out).set(row, value);
    if (number.isShort() && number.unscaled < ALWAYS_KEPT) {
      return true;
    }
    BigDecimal written = NumberText.exact(bytes, start, end);
    var digits = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
    return Float.isFinite(value) && new BigDecimal(value, digits).compareTo(written) == 0;
  }

  @Override
  public String expected() {
    return "a number whose digits a float keeps";
  }
}
