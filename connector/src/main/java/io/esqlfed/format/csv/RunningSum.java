package io.esqlfed.format.csv;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import org.apache.spark.sql.types.DataTypes;

/** Sums one field's amounts in one value format, over all rows and since the last total. */
final class RunningSum {
  /** A fractional total may differ by this share from the sum of the rounded values. */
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

  /** Parses a row's amount, and returns whether it equals one of the sums. */
  boolean matches(byte[] bytes, long[] cells, int row) {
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

  /** Returns a cell's number without any currency, or 0. Parentheses make it negative. */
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
