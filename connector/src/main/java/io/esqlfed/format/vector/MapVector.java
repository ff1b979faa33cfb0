package io.esqlfed.format.vector;

import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.jspecify.annotations.Nullable;

/** Holds maps, whose keys are in child 0 and values in child 1. */
public final class MapVector extends RepeatedVector {
  MapVector(MapType type) {
    super(type, Vector.of(type.keyType()), Vector.of(type.valueType()));
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    return isNullAt(row)
        ? null
        : new ColumnarMap(getChild(0), getChild(1), start(row), length(row));
  }
}
