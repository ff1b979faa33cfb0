package io.esqlfed.format.parquet;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.filter.Values;
import io.esqlfed.format.ColumnStatistics;
import io.esqlfed.format.parquet.convert.Conversion;
import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.convert.Rebasing;
import io.esqlfed.format.parquet.encoding.LittleEndian;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.parquet.footer.Statistics;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns stored statistics into ranges of a column's values. The file's bounds are in its own type
 * and order, so they go through the same conversion as values, and only if that keeps the order.
 */
final class Bounds {
  private final Conversion conversion;
  private final LeafType stored;
  private final Vector raw;
  private final Vector converted;

  /** The column's field must be a leaf. */
  Bounds(BoundColumn column) {
    conversion = column.conversion();
    stored = ((ParquetField.Leaf) column.field()).stored();
    raw = Vector.of(stored.rawType());
    raw.reserve(1);
    converted = Vector.of(column.column().type());
    converted.reserve(1);
  }

  /** Describes that many rows by their stored statistics. */
  ColumnStatistics of(Statistics statistics, long rows) {
    Object min = bound(statistics.min());
    Object max = bound(statistics.max());
    // A NaN bound, or a minimum above the maximum, shows that the writer compared wrongly.
    boolean isKnown =
        min != null && max != null && !isNaN(min) && !isNaN(max) && Values.compare(min, max) <= 0;
    // Under null_field, a value that fails to convert becomes null.
    boolean mayFail =
        conversion.risk() == Risk.ANY || (conversion.risk() == Risk.RANGE && !isKnown);
    var range =
        new ValueRange(
            isKnown ? min : null,
            isKnown ? max : null,
            statistics.mayHoldValue(),
            statistics.nulls() != 0 || mayFail);
    // Statistics of floating-point numbers leave out NaN, and widen a zero to both signs.
    return new ColumnStatistics(
        range,
        rows,
        statistics.nulls(),
        !mayFail || !statistics.mayHoldValue(),
        statistics.isExact() && !stored.isFloating(),
        stored.isFloating() && converted instanceof DoubleVector && statistics.mayHoldValue());
  }

  /** Returns a stored value in the form that predicates use, or null if it does not convert. */
  @Nullable Object valueOf(Vector values, int row) {
    converted.reset();
    if (!conversion.apply(values, row, converted, 0) || converted.isNullAt(0)) {
      return null;
    }
    return converted instanceof DoubleVector
        ? (Object) Values.withoutNegativeZero(converted.getDouble(0))
        : converted.value(0);
  }

  private @Nullable Object bound(@Nullable Slice plain) {
    if (plain == null || !conversion.keepsOrder()) {
      return null;
    }
    byte[] bytes = plain.array();
    int start = plain.start();
    raw.reset();
    raw.put(
        0,
        switch (stored.physical()) {
          case BOOLEAN -> (long) (bytes[start] & 1);
          case INT32 -> (long) LittleEndian.intAt(bytes, start);
          case INT64 -> LittleEndian.longAt(bytes, start);
          case FLOAT -> (double) Float.intBitsToFloat(LittleEndian.intAt(bytes, start));
          case DOUBLE -> Double.longBitsToDouble(LittleEndian.longAt(bytes, start));
          default -> UTF8String.fromBytes(bytes, start, plain.length());
        });
    boolean isOrdered =
        !(raw instanceof LongVector) || raw.getLong(0) >= Rebasing.leastOrdered(stored);
    return isOrdered ? valueOf(raw, 0) : null;
  }

  private static boolean isNaN(Object value) {
    return value instanceof Double real && real.isNaN();
  }
}
