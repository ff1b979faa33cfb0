package io.esqlfed.format.vector;

import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Holds a writable, growable column. After {@link #reset} no row is null. */
public abstract class Vector extends ColumnVector {
  private boolean[] nulls = new boolean[0];
  private boolean anyNull;

  Vector(DataType type) {
    super(type);
  }

  public static Vector of(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayVector(array);
    } else if (type instanceof MapType map) {
      return new MapVector(map);
    } else if (type instanceof StructType struct) {
      return new StructVector(struct);
    } else if (type instanceof DoubleType || type instanceof FloatType) {
      return new DoubleVector(type);
    } else if (type instanceof StringType
        || type instanceof BinaryType
        || (type instanceof DecimalType decimal && decimal.precision() > LongVector.MAX_DIGITS)) {
      return new BytesVector(type);
    }
    return new LongVector(type);
  }

  public void reset() {
    if (anyNull) {
      Arrays.fill(nulls, false);
      anyNull = false;
    }
  }

  /** Makes room for that many rows, keeping the values. */
  public final void reserve(int rows) {
    if (rows > nulls.length) {
      int capacity = Math.max(rows, nulls.length * 2);
      nulls = Arrays.copyOf(nulls, capacity);
      grow(capacity);
    }
  }

  abstract void grow(int capacity);

  final boolean[] nulls() {
    return nulls;
  }

  public final void setNull(int row) {
    nulls[row] = true;
    anyNull = true;
  }

  /** Undoes {@link #setNull}, for a row that is about to get a value. */
  final void clearNull(int row) {
    nulls[row] = false;
  }

  /** Moves the selected rows to the front, in order. */
  public final void compact(Selection rows) {
    if (rows.isPrefix()) {
      return;
    }
    if (anyNull) {
      for (int i = 0; i < rows.size(); i++) {
        nulls[i] = nulls[rows.row(i)];
      }
    }
    compactValues(rows);
  }

  abstract void compactValues(Selection rows);

  /** Sets a scalar row to null, or to a value in the form of {@link io.esqlfed.filter.Values}. */
  public final void put(int row, @Nullable Object value) {
    if (value == null) {
      setNull(row);
    } else {
      clearNull(row);
      putValue(row, value);
    }
  }

  /** Sets a scalar row, which must not be null yet, to a row of a vector of the same type. */
  public final void copyRow(int row, Vector from, int fromRow) {
    if (from.isNullAt(fromRow)) {
      setNull(row);
    } else {
      copyValue(row, from, fromRow);
    }
  }

  /** Makes null each of the first rows that is null in the other vector. */
  public final void addNullsOf(Vector other, int rows) {
    if (other.anyNull) {
      anyNull = true;
      for (int row = 0; row < rows; row++) {
        nulls[row] |= other.nulls[row];
      }
    }
  }

  /** Returns the name of a NOT NULL field that is null inside a non-null row, or else null. */
  public @Nullable String missingField(int row) {
    return null;
  }

  void copyValue(int row, Vector from, int fromRow) {
    throw notThisType();
  }

  void putValue(int row, Object value) {
    throw notThisType();
  }

  /** Returns a non-null scalar row in the form of {@link io.esqlfed.filter.Values}. */
  public Object value(int row) {
    throw notThisType();
  }

  @Override
  public final boolean isNullAt(int row) {
    return nulls[row];
  }

  @Override
  public final boolean hasNull() {
    return anyNull;
  }

  /** Counts over the whole capacity, so it is an upper bound for a compacted batch. */
  @Override
  public final int numNulls() {
    int count = 0;
    for (boolean isNull : nulls) {
      count += isNull ? 1 : 0;
    }
    return count;
  }

  @Override
  public final void close() {}

  @Override
  public boolean getBoolean(int row) {
    throw notThisType();
  }

  @Override
  public byte getByte(int row) {
    throw notThisType();
  }

  @Override
  public short getShort(int row) {
    throw notThisType();
  }

  @Override
  public int getInt(int row) {
    throw notThisType();
  }

  @Override
  public long getLong(int row) {
    throw notThisType();
  }

  @Override
  public float getFloat(int row) {
    throw notThisType();
  }

  @Override
  public double getDouble(int row) {
    throw notThisType();
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    throw notThisType();
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    throw notThisType();
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    throw notThisType();
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    throw notThisType();
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    throw notThisType();
  }

  @Override
  public Vector getChild(int ordinal) {
    throw notThisType();
  }

  private UnsupportedOperationException notThisType() {
    return new UnsupportedOperationException("a vector of " + type.simpleString());
  }
}
