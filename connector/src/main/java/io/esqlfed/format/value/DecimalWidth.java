package io.esqlfed.format.value;

import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.ValueFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Takes the numbers that an inferred DECIMAL would, and measures the room that the last one needs.
 */
public final class DecimalWidth {
  private final NumberText number = new NumberText();
  private final ValueParser parser;
  private final Vector unused = Vector.of(DataTypes.LongType);
  private int wholeDigits;
  private int scale;

  public DecimalWidth(ValueFormat valueFormat) {
    parser = SeparatorParser.around(new Measurer(), valueFormat, false);
  }

  /** Measures a number, or returns false when the text is none, or needs more than 38 digits. */
  public boolean measure(byte[] bytes, int start, int end) {
    return parser.parse(bytes, start, end, unused, 0);
  }

  public int wholeDigits() {
    return wholeDigits;
  }

  public int scale() {
    return scale;
  }

  private final class Measurer extends ValueParser {
    @Override
    public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
      if (!number.scan(bytes, start, end) || number.isCode()) {
        return false;
      }
      wholeDigits = Math.max(0, number.wholeDigits + number.exponent);
      scale = Math.max(0, number.fractionDigits - number.exponent);
      return wholeDigits + scale <= DecimalType.MAX_PRECISION();
    }

    @Override
    public String expected() {
      return "a number of at most 38 digits";
    }
  }
}
