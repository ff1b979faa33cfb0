package io.esqlfed.spark.internal;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Builds Spark's rows, for which there is no public constructor. */
public final class Rows {
  private Rows() {}

  /** Returns a row of Spark's internal values. Java strings, and maps of them, are converted. */
  public static InternalRow of(@Nullable Object... values) {
    return new GenericInternalRow(convertAll(Arrays.asList(values)));
  }

  private static @Nullable Object[] convertAll(Collection<? extends @Nullable Object> values) {
    return values.stream().map(Rows::convert).toArray();
  }

  private static @Nullable Object convert(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return new ArrayBasedMapData(
          new GenericArrayData(convertAll(map.keySet())),
          new GenericArrayData(convertAll(map.values())));
    }
    return value instanceof String text ? UTF8String.fromString(text) : value;
  }
}
