package io.esqlfed.format.infer;

import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values that keep a column from having the type of its other values.
 *
 * @param typicalCandidates accepted all the other values, and is empty once outliers are many
 * @param first describes the first outlier and its position
 */
record Outliers(int typicalCandidates, long typicalValues, long count, @Nullable String first)
    implements Serializable {
  /** A type needs at least this many values to count as typical. */
  private static final int MIN_TYPICAL = 3;

  /** Outliers are few while there are this many typical values for each. */
  static final int TYPICAL_PER_OUTLIER = 10;

  Outliers merge(Outliers other) {
    return new Outliers(
        typicalCandidates & other.typicalCandidates,
        typicalValues + other.typicalValues,
        count + other.count,
        first == null ? other.first : first);
  }

  boolean areFew() {
    return first != null
        && typicalCandidates != 0
        && typicalValues >= MIN_TYPICAL
        && count <= Math.max(1, typicalValues / TYPICAL_PER_OUTLIER);
  }

  String describe(DataType typical) {
    return ("%s of its %s sampled values are %s, but not %s. If that stands for null, set null_value"
            + " to it; to make such values errors, declare the column in mappings")
        .formatted(typicalValues, typicalValues + count, typical.sql(), first);
  }
}
