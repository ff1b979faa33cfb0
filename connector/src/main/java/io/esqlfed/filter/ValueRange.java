package io.esqlfed.filter;

import io.esqlfed.ColumnPath;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is known of a column's values in a folder, a file or a part of a file.
 *
 * @param min is a lower bound, or null if unknown
 * @param max is an upper bound, or null if unknown
 */
public record ValueRange(
    @Nullable Object min, @Nullable Object max, boolean mayHoldValue, boolean mayHoldNull)
    implements Serializable {
  public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true);

  /** Returns the range of one value. If all ranges are such, {@link #mayMatch} is exact. */
  public static ValueRange of(@Nullable Object value) {
    return new ValueRange(value, value, value != null, value == null);
  }

  /** Returns false only if no row whose columns lie in the ranges can match. */
  public static boolean mayMatch(Predicate predicate, Function<ColumnPath, ValueRange> ranges) {
    return predicate.mayMatch(leaf -> ranges.apply(leaf.column()).mayMatch(leaf));
  }

  /** Returns false only if no value in this range can match. */
  public boolean mayMatch(Predicate.Condition leaf) {
    if (leaf instanceof Predicate.IsNull isNull) {
      return isNull.negated() ? mayHoldValue : mayHoldNull;
    } else if (!mayHoldValue) {
      return false;
    } else if (leaf instanceof Predicate.Comparison comparison) {
      return mayCompare(comparison.operator(), comparison.value());
    }
    Object only = min != null && max != null && Values.compare(min, max) == 0 ? min : null;
    if (leaf instanceof Predicate.In in) {
      if (only != null) {
        return in.values().contains(only) != in.negated();
      }
      return in.negated()
          || in.values().stream().anyMatch(value -> mayCompare(Predicate.Operator.EQ, value));
    }
    var has = (Predicate.HasText) leaf;
    if (only != null) {
      return has.position().holds((UTF8String) only, has.text()) != has.negated();
    }
    return has.negated()
        || has.position() != Predicate.TextPosition.START
        || mayStartWith(has.text());
  }

  private boolean mayCompare(Predicate.Operator operator, Object value) {
    int lowest = min == null ? -1 : Values.compare(min, value);
    int highest = max == null ? 1 : Values.compare(max, value);
    return operator == Predicate.Operator.EQ
        ? lowest <= 0 && highest >= 0
        : operator.holds(lowest) || operator.holds(highest);
  }

  private boolean mayStartWith(UTF8String prefix) {
    return mayCompare(Predicate.Operator.GE, prefix)
        && (min == null
            || Values.compare(min, prefix) <= 0
            || ((UTF8String) min).startsWith(prefix));
  }
}
