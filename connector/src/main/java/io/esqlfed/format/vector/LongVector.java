package io.esqlfed.format.vector;

import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Holds booleans (0 or 1), integers, dates, timestamps, intervals and unscaled short decimals. */
public final class LongVector extends Vector {
  /** Every number of this many digits fits a long. */
  public static final int MAX_DIGITS = 18;

  private long[] values = new long[0];
  private boolean dependsOnZone;

  LongVector(DataType type) {
    super(type);
  }

  /** Returns the backing array, which {@link #reserve} may replace. */
  public long[] values() {
    return values;
  }

  public void set(int row, long value) {
    values[row] = value;
  }

  /** Notes that a value is a local time, which a time zone turned into an instant. */
  public void noteLocalTime() {
    dependsOnZone = true;
  }

  /** Returns whether any value since the last reset was {@linkplain #noteLocalTime local}. */
  public boolean dependsOnZone() {
    return dependsOnZone;
  }

  @Override
  public void reset() {
    super.reset();
    dependsOnZone = false;
  }

  @Override
  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void compactValues(Selection rows) {
    for (int i = 0; i < rows.size(); i++) {
      values[i] = values[rows.row(i)];
    }
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    values[row] = ((LongVector) from).values[fromRow];
  }

  @Override
  void putValue(int row, Object value) {
    values[row] =
        value instanceof BigDecimal decimal
            ? decimal.unscaledValue().longValueExact()
            : (Long) value;
  }

  @Override
  public Object value(int row) {
    if (type instanceof DecimalType decimal) {
      return BigDecimal.valueOf(values[row], decimal.scale());
    }
    return values[row];
  }

  @Override
  public boolean getBoolean(int row) {
    return values[row] != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) values[row];
  }

  @Override
  public short getShort(int row) {
    return (short) values[row];
  }

  @Override
  public int getInt(int row) {
    return (int) values[row];
  }

  @Override
  public long getLong(int row) {
    return values[row];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return isNullAt(row) ? null : Decimal.createUnsafe(values[row], precision, scale);
  }
}
