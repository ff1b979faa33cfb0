package io.esqlfed.format.csv;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import org.apache.spark.sql.types.DataTypes;

/**
 * The sums of one field's amounts in one spelling: of all rows, and of those since the last total.
 */
final class RunningSum {
  /** How far a total of fractions may be from the sum of their rounded values. */
  private static final double ROUNDING = 1e-3;

  private final int base;
  private final ValueParser parser;
  private final Vector parsed = Vector.of(DataTypes.DoubleType);
  private double all;
  private double sinceTotal;
  private double current;

  RunningSum(int base, ValueFormat valueFormat) {
    this.base = base;
    parser = ValueParser.of(Column.declared("", DataTypes.DoubleType), null, valueFormat);
    parsed.reserve(1);
  }

  /** Reads a row's amount, and returns whether it is one of the sums. */
  boolean isHeldBy(byte[] bytes, long[] cells, int row) {
    current = amount(bytes, cells[base + row]);
    return current != 0 && (isNear(all) || isNear(sinceTotal));
  }

  /** Adds the amount that was read last, unless its row is a total. */
  void advance(boolean isTotal) {
    all += isTotal ? 0 : current;
    sinceTotal = isTotal ? 0 : sinceTotal + current;
  }

  private boolean isNear(double sum) {
    double tolerance = current % 1 == 0 && sum % 1 == 0 ? 0 : ROUNDING * Math.abs(current);
    return Math.abs(sum - current) <= tolerance;
  }

  /**
   * The number in a cell, without any currency around it; 0 for none. Brackets make it negative.
   */
  private double amount(byte[] bytes, long cell) {
    int start = Cell.start(cell);
    int end = Cell.end(cell);
    boolean isNegative = false;
    for (; start < end && !Ascii.isDigit(bytes[start]); start++) {
      isNegative |= bytes[start] == '-' || bytes[start] == '(';
    }
    for (; start < end && !Ascii.isDigit(bytes[end - 1]); end--) {
      isNegative |= bytes[end - 1] == '-';
    }
    double value = parser.parse(bytes, start, end, parsed, 0) ? parsed.getDouble(0) : 0;
    return isNegative ? -value : value;
  }
}
