package io.esqlfed.index;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.filter.Values;
import io.esqlfed.format.ColumnStatistics;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Describes one column in one chunk. Its bounds are in the form of {@link Values}, and null where
 * there is no value, no order or no upper bound.
 *
 * @param filter is null unless the column has a Bloom filter, and that was read
 */
@SuppressWarnings("ArrayRecordComponent") // Summaries are never compared.
public record ColumnSummary(
    long nulls, @Nullable Object min, @Nullable Object max, byte @Nullable [] filter)
    implements Serializable {
  /** A bound of more bytes than this was cut short, and is no value of the column. */
  private static final int EXACT_BYTES = 64;

  /** No two time zones differ by more microseconds than this. */
  private static final long ZONE_SPAN = Duration.ofHours(36).toNanos() / 1000;

  public static ColumnSummary ofNulls(long rows) {
    return new ColumnSummary(rows, null, null, null);
  }

  /** Takes the least and the greatest value, and shortens them if they are long text. */
  public static ColumnSummary of(
      long nulls, @Nullable Object min, @Nullable Object max, byte @Nullable [] filter) {
    return new ColumnSummary(
        nulls,
        min != null && isLong(min) ? UTF8String.fromBytes(prefix(min)) : min,
        max != null && isLong(max) ? after(prefix(max)) : max,
        filter);
  }

  private static boolean isLong(@Nullable Object bound) {
    return bound instanceof UTF8String text && text.numBytes() > EXACT_BYTES;
  }

  private static byte[] prefix(Object text) {
    return Arrays.copyOf(((UTF8String) text).getBytes(), EXACT_BYTES + 1);
  }

  /** Returns bytes that follow all that start with the prefix, or null if none do. */
  private static @Nullable UTF8String after(byte[] prefix) {
    for (int i = prefix.length - 1; i >= 0; i--) {
      if (++prefix[i] != 0) {
        return UTF8String.fromBytes(prefix);
      }
    }
    return null;
  }

  /** With {@code isShifted}, the bounds are of local times that are now read in another zone. */
  ColumnStatistics toStatistics(long rows, boolean isShifted) {
    // Of two zeros, Spark's MIN and MAX return the one that they meet first.
    boolean isExact =
        Stream.of(min, max).noneMatch(bound -> isLong(bound) || Double.valueOf(-0.0).equals(bound));
    long margin = isShifted ? ZONE_SPAN : 0;
    var range = new ValueRange(bound(min, -margin), bound(max, margin), nulls < rows, nulls > 0);
    return new ColumnStatistics(range, rows, nulls, true, isExact && !isShifted, false);
  }

  /** Returns a stored bound in the form that predicates use, and moves it if it is a time. */
  private static @Nullable Object bound(@Nullable Object bound, long by) {
    if (bound instanceof Double number) {
      return Values.withoutNegativeZero(number);
    }
    if (by == 0 || !(bound instanceof Long micros)) {
      return bound;
    }
    long moved = micros + by;
    return (moved < micros) == (by < 0) ? moved : null;
  }

  long weight() {
    return 40 + weigh(min) + weigh(max) + (filter == null ? 0 : filter.length);
  }

  private static long weigh(@Nullable Object bound) {
    return bound instanceof UTF8String text ? 64 + text.numBytes() : 16;
  }
}
