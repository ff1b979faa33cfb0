package io.esqlfed.format.vector;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Holds strings, binaries, and the unscaled values of long decimals in big-endian two's complement.
 * A value is either a view of an array that the reader lends, or a copy that the vector owns.
 */
public final class BytesVector extends Vector {
  private byte[] lent = new byte[0];
  private byte[] owned = new byte[0];
  private int ownedSize;

  /** Each start is an offset in {@link #lent}, or the complement of one in {@link #owned}. */
  private int[] starts = new int[0];

  private int[] lengths = new int[0];

  BytesVector(DataType type) {
    super(type);
  }

  /** Sets the one array that every {@link #view} of this batch refers to. */
  public void borrow(byte[] bytes) {
    lent = bytes;
  }

  public void view(int row, int start, int length) {
    starts[row] = start;
    lengths[row] = length;
  }

  public void copy(int row, byte[] bytes, int start, int length) {
    if (length > owned.length - ownedSize) {
      owned = Arrays.copyOf(owned, Math.max(Math.addExact(ownedSize, length), owned.length * 2));
    }
    System.arraycopy(bytes, start, owned, ownedSize, length);
    view(row, ~ownedSize, length);
    ownedSize += length;
  }

  public byte[] array(int row) {
    return starts[row] < 0 ? owned : lent;
  }

  /** Returns the offset of a row's bytes in its {@link #array}. */
  public int start(int row) {
    int start = starts[row];
    return start < 0 ? ~start : start;
  }

  public int length(int row) {
    return lengths[row];
  }

  @Override
  public void reset() {
    super.reset();
    ownedSize = 0;
  }

  @Override
  void grow(int capacity) {
    starts = Arrays.copyOf(starts, capacity);
    lengths = Arrays.copyOf(lengths, capacity);
  }

  @Override
  void compactValues(Selection rows) {
    for (int i = 0; i < rows.size(); i++) {
      view(i, starts[rows.row(i)], lengths[rows.row(i)]);
    }
  }

  @Override
  void putValue(int row, Object value) {
    byte[] bytes =
        value instanceof BigDecimal decimal
            ? decimal.unscaledValue().toByteArray()
            : ((UTF8String) value).getBytes();
    copy(row, bytes, 0, bytes.length);
  }

  @Override
  public Object value(int row) {
    return type instanceof DecimalType decimal
        ? decimal(row, decimal.scale())
        : UTF8String.fromBytes(bytes(row));
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return isNullAt(row) ? null : UTF8String.fromBytes(array(row), start(row), lengths[row]);
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : bytes(row);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return isNullAt(row) ? null : Decimal.apply(decimal(row, scale), precision, scale);
  }

  private byte[] bytes(int row) {
    return Arrays.copyOfRange(array(row), start(row), start(row) + lengths[row]);
  }

  private BigDecimal decimal(int row, int scale) {
    return new BigDecimal(new BigInteger(array(row), start(row), lengths[row]), scale);
  }
}
