package io.esqlfed.format.vector;

import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/** Holds arrays, whose elements are in child 0. */
public final class ArrayVector extends RepeatedVector {
  ArrayVector(ArrayType type) {
    super(type, Vector.of(type.elementType()));
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    return isNullAt(row) ? null : new ColumnarArray(getChild(0), start(row), length(row));
  }
}
