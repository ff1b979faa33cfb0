package io.esqlfed.format;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.filter.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Describes an aggregate over all rows, which a file's statistics may answer.
 *
 * @param column is the index among the file columns, or -1 for {@link Operation#ROWS}
 */
public record Aggregate(Operation operation, int column) implements Serializable {
  public enum Operation {
    /** Stands for {@code count(*)}, whereas COUNT counts a column's non-null values. */
    ROWS,
    COUNT,
    MIN,
    MAX,
    /** No statistics give a sum. */
    SUM;

    public boolean isCount() {
      return this == ROWS || this == COUNT;
    }
  }

  /** Gives the statistics of a column, by its index among the file columns. */
  public interface StatisticsLookup<E extends Exception> {
    ColumnStatistics of(int column) throws E;
  }

  public boolean isCount() {
    return operation.isCount();
  }

  /** Returns a mutable list with the value of each aggregate over no rows. */
  public static List<@Nullable Object> ofNoRows(List<Aggregate> aggregates) {
    return Arrays.asList(aggregates.stream().map(each -> each.isCount() ? 0L : null).toArray());
  }

  /** Computes aggregates over a part of a file, or returns nothing if reading could give others. */
  public static <E extends Exception> Optional<List<@Nullable Object>> ofPart(
      List<Aggregate> aggregates, long rows, StatisticsLookup<E> statistics) throws E {
    List<@Nullable Object> values = new ArrayList<>();
    for (Aggregate aggregate : aggregates) {
      Optional<ValueRange> value =
          aggregate.operation == Operation.ROWS
              ? Optional.of(ValueRange.of(rows))
              : statistics.of(aggregate.column).exactValue(aggregate.operation);
      if (value.isEmpty()) {
        return Optional.empty();
      }
      values.add(value.get().min());
    }
    return Optional.of(values);
  }

  /** Adds the values for more rows to the totals. */
  public static void addTo(
      List<@Nullable Object> totals, List<Aggregate> aggregates, List<@Nullable Object> more) {
    for (int i = 0; i < aggregates.size(); i++) {
      totals.set(i, aggregates.get(i).combine(totals.get(i), more.get(i)));
    }
  }

  /** Combines this aggregate's values for two sets of rows. */
  public @Nullable Object combine(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    } else if (isCount()) {
      return (Long) one + (Long) other;
    }
    return (Values.compare(other, one) < 0) == (operation == Operation.MIN) ? other : one;
  }
}
