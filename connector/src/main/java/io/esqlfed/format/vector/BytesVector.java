package io.esqlfed.format.vector;

import io.esqlfed.bytes.Words;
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

  private int[] codes = new int[0];
  private @Nullable DictionaryId dictionary;
  private boolean hasUncodedRows;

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
      // The spare word lets the last value be read a word at a time.
      owned =
          Arrays.copyOf(
              owned, Math.max(Math.addExact(ownedSize, length + Long.BYTES), owned.length * 2));
    }
    System.arraycopy(bytes, start, owned, ownedSize, length);
    view(row, ~ownedSize, length);
    ownedSize += length;
  }

  /**
   * Makes {@code rows[i]} a view of the dictionary's entry {@code indexes[i]}. The entries must be
   * views of the array that this vector borrows.
   */
  public void viewEntries(BytesVector entries, int[] indexes, int[] rows, int count) {
    if (codes.length < starts.length) {
      codes = Arrays.copyOf(codes, starts.length);
    }
    Gather.ints(entries.starts, indexes, count, starts, rows);
    Gather.ints(entries.lengths, indexes, count, lengths, rows);
    if (Gather.isConsecutive(rows, count)) {
      System.arraycopy(indexes, 0, codes, rows[0], count);
    } else {
      for (int i = 0; i < count; i++) {
        codes[rows[i]] = indexes[i];
      }
    }
  }

  /** Notes that some rows were set by {@link #viewEntries} of that dictionary or, if null, not. */
  public void noteSource(@Nullable DictionaryId source) {
    dictionary = source;
    hasUncodedRows |= source == null;
  }

  /** Returns the dictionary in which every value has one of the {@link #codes}, or else null. */
  public @Nullable DictionaryId dictionary() {
    return hasUncodedRows ? null : dictionary;
  }

  public int[] codes() {
    return codes;
  }

  /** Returns how many bytes have been copied since the last reset. */
  public int ownedSize() {
    return ownedSize;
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

  /** Returns -1, 0 or 1 as a row's bytes, taken as unsigned, are below, at or above another's. */
  public int compare(int row, BytesVector other, int otherRow) {
    byte[] left = array(row);
    byte[] right = other.array(otherRow);
    int leftStart = start(row);
    int rightStart = other.start(otherRow);
    // Most values differ in their first word, and this test saves a call.
    long leftWord = Words.readPart(left, leftStart, lengths[row]);
    long rightWord = Words.readPart(right, rightStart, other.lengths[otherRow]);
    if (leftWord != rightWord) {
      return Long.compareUnsigned(Long.reverseBytes(leftWord), Long.reverseBytes(rightWord));
    }
    return Integer.signum(
        Arrays.compareUnsigned(
            left,
            leftStart,
            leftStart + lengths[row],
            right,
            rightStart,
            rightStart + other.lengths[otherRow]));
  }

  @Override
  public void reset() {
    super.reset();
    ownedSize = 0;
    dictionary = null;
    hasUncodedRows = false;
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
    if (dictionary() != null) {
      for (int i = 0; i < rows.size(); i++) {
        codes[i] = codes[rows.row(i)];
      }
    }
  }

  @Override
  void copyValue(int row, Vector from, int fromRow) {
    var other = (BytesVector) from;
    copy(row, other.array(fromRow), other.start(fromRow), other.length(fromRow));
  }

  @Override
  void putValue(int row, Object value) {
    byte[] bytes =
        value instanceof BigDecimal decimal
            ? decimal.unscaledValue().toByteArray()
            : ((UTF8String) value).getBytes();
    copy(row, bytes, 0, bytes.length);
    noteSource(null);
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
