package io.esqlfed.format.parquet.footer;

import io.esqlfed.format.ColumnStatistics;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the trustworthy part of the statistics of a chunk or a page.
 *
 * @param min is a lower bound in plain encoding; the bounds are both known or both null
 * @param nulls is the exact number of nulls, or {@link #UNKNOWN}
 * @param isExact is true if the bounds are values that occur, and were not truncated
 */
public record Statistics(
    @Nullable Slice min, @Nullable Slice max, long nulls, boolean mayHoldValue, boolean isExact) {
  public static final long UNKNOWN = ColumnStatistics.UNKNOWN;

  static Statistics withoutBounds(ParquetField.Leaf leaf, long rows, long statedNulls) {
    boolean allNull = leaf.definedAt() > 0 && statedNulls == rows;
    long nulls;
    if (leaf.definedAt() == 0) {
      nulls = 0;
    } else if (allNull) {
      nulls = rows;
    } else {

      boolean trusted = !leaf.mayMiscountNulls() && statedNulls >= 0 && statedNulls < rows;
      nulls = trusted ? statedNulls : UNKNOWN;
    }
    return new Statistics(null, null, nulls, !allNull, false);
  }

  /** Adds bounds, unless they cannot be values of that type. */
  Statistics withBounds(LeafType type, ByteBuffer lower, ByteBuffer upper, boolean exact) {
    return mayHoldValue
            && type.isValidLength(lower.remaining())
            && type.isValidLength(upper.remaining())
        ? new Statistics(Slice.of(lower), Slice.of(upper), nulls, true, exact)
        : this;
  }
}
