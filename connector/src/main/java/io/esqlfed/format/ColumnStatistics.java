package io.esqlfed.format;

import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.SortKey;
import io.esqlfed.filter.ValueRange;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/**
 * Holds what is known of one column in a part of a file without reading it, from a Parquet footer
 * or from the index. Filters, top-N and aggregates all decide by this.
 *
 * @param nulls is the exact number of nulls, or {@link #UNKNOWN}
 * @param isSafe is true if the part is sure to have no bad value in the column
 * @param isExact is true if the bounds are the least and the greatest value
 * @param mayHideNaN is true if the column may hold NaN, which the range leaves out
 */
public record ColumnStatistics(
    ValueRange range, long rows, long nulls, boolean isSafe, boolean isExact, boolean mayHideNaN) {
  public static final long UNKNOWN = -1;

  public static ColumnStatistics unknown(long rows) {
    return new ColumnStatistics(ValueRange.UNKNOWN, rows, UNKNOWN, false, false, false);
  }

  /** Returns false only if no row can match. */
  public boolean mayMatch(Predicate.Condition condition) {
    return range.mayMatch(condition)
        || (mayHideNaN && ValueRange.of(Double.NaN).mayMatch(condition));
  }

  /**
   * Reports a number of rows that are sure not to come after one of the bounds, if there are any.
   */
  public void announce(SortKey key, ObjLongConsumer<Object> valueAndRows) {
    Object last = key.lastOf(range);
    // NaN comes after the greatest number.
    if (last != null && isSafe && nulls != UNKNOWN && (key.descending() || !mayHideNaN)) {
      valueAndRows.accept(last, rows - nulls);
    }
  }

  /** Returns an aggregate as a range of one value, or nothing if reading could give another. */
  public Optional<ValueRange> exactValue(Aggregate.Operation operation) {
    if (!isSafe) {
      return Optional.empty();
    } else if (operation == Aggregate.Operation.COUNT) {
      return nulls == UNKNOWN ? Optional.empty() : Optional.of(ValueRange.of(rows - nulls));
    } else if (!range.mayHoldValue()) {
      return Optional.of(ValueRange.of(null));
    }
    return Optional.ofNullable(operation == Aggregate.Operation.MIN ? range.min() : range.max())
        .filter(bound -> isExact)
        .map(ValueRange::of);
  }
}
