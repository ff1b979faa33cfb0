package io.esqlfed.read.aggregate;

import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;

/** Holds one aggregate's value for each group. A group that has had no rows adds nothing. */
abstract class Accumulator {
  /** This has a row for each group. */
  final Vector totals;

  private boolean[] hasValue = new boolean[0];
  private int size;

  /** Every group before this one has a value. */
  private int firstWithoutValue;

  Accumulator(DataType type) {
    totals = Vector.of(type);
  }

  static Accumulator of(PartialAggregation.Measure measure) {
    DataType type = measure.type();
    return switch (measure.operation()) {
      case ROWS, COUNT -> new CountAccumulator();
      case SUM -> type instanceof DoubleType ? new DoubleSum() : new LongSum(type);
      case MIN -> new Extreme(type, true);
      case MAX -> new Extreme(type, false);
    };
  }

  /** Adds each of the first rows to its group, which must have been {@link #reserve reserved}. */
  abstract void add(Vector values, int[] groups, int rows);

  /** Does what {@link #add} does, when every row is in one group. */
  void addToOne(Vector values, int[] groups, int rows) {
    add(values, groups, rows);
  }

  /** Returns whether no total can overflow if those rows are added next. */
  boolean admits(Vector values, int rows) {
    return true;
  }

  /** Returns the aggregate of each row by itself. */
  Vector ofEachRow(Vector values, int rows) {
    return values;
  }

  /** Moves what does not fit the output's type into further rows of the same groups. */
  void spill(Groups groups) {}

  /** Returns the size of the strings that are held. */
  long stringBytes() {
    return 0;
  }

  /** Makes room for that many groups. The new ones have no value, and a total of 0. */
  final void reserve(int groups) {
    if (groups <= size) {
      return;
    }
    totals.reserve(groups);
    if (hasValue.length < groups) {
      hasValue = Arrays.copyOf(hasValue, Math.max(groups, 2 * hasValue.length));
    }
    Arrays.fill(hasValue, size, groups, false);
    if (totals instanceof LongVector longs) {
      Arrays.fill(longs.values(), size, groups, 0);
    } else if (totals instanceof DoubleVector doubles) {
      Arrays.fill(doubles.values(), size, groups, 0);
    }
    size = groups;
  }

  /** Returns whether each group has met a value, in an array that {@link #reserve} may replace. */
  final boolean[] hasValue() {
    return hasValue;
  }

  /** Notes the groups that those rows give a value. */
  final void noteValues(Vector values, int[] groups, int rows) {
    if (firstWithoutValue == size) {
      return;
    }
    for (int row = 0; row < rows; row++) {
      hasValue[groups[row]] |= !values.isNullAt(row);
    }
    while (firstWithoutValue < size && hasValue[firstWithoutValue]) {
      firstWithoutValue++;
    }
  }

  final void noteValuesOfOne(Vector values, int group, int rows) {
    for (int row = 0; row < rows && !hasValue[group]; row++) {
      hasValue[group] = !values.isNullAt(row);
    }
  }

  /**
   * Returns the totals, in which a group without a value is null. Only {@link #clear} may follow.
   */
  Vector finish() {
    for (int group = 0; group < size; group++) {
      if (!hasValue[group]) {
        totals.setNull(group);
      }
    }
    return totals;
  }

  void clear() {
    totals.reset();
    size = 0;
    firstWithoutValue = 0;
  }
}
