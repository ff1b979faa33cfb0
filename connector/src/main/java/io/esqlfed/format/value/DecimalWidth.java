package io.esqlfed.format.value;

import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.ValueFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** Accepts the numbers that an inferred DECIMAL would, and counts the last one's digits. */
public final class DecimalWidth {
  private final NumberText number = new NumberText();
  private final ValueParser parser;
  private final Vector unused = Vector.of(DataTypes.LongType);
  private int integerDigits;
  private int scale;

  public DecimalWidth(ValueFormat valueFormat) {
    parser = SeparatorParser.around(new Measurer(), valueFormat, false);
  }

  /** Measures a number, or returns false if the text is not one or needs over 38 digits. */
  public boolean measure(byte[] bytes, int start, int end) {
    return parser.parse(bytes, start, end, unused, 0);
  }

  public int integerDigits() {
    return integerDigits;
  }

  public int scale() {
    return scale;
  }

  private final class Measurer extends ValueParser {
    @Override
    public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
      if (!number.scan(bytes, start, end) || number.isCode) {
        return false;
      }
      integerDigits = Math.max(0, number.integerDigits + number.exponent);
      scale = Math.max(0, number.fractionDigits - number.exponent);
      return integerDigits + scale <= DecimalType.MAX_PRECISION();
    }

    @Override
    public String expected() {
      return "a number of at most 38 digits";
    }
  }
}
