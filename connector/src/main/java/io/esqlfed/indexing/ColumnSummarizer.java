package io.esqlfed.indexing;

import io.esqlfed.filter.Values;
import io.esqlfed.format.parquet.table.SplitBlockFilters;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.index.ColumnSummary;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Finds the nulls, the bounds and perhaps the Bloom filter of one column in one chunk. */
final class ColumnSummarizer {
  private final boolean hasBounds;
  private final @Nullable DistinctHashes hashes;
  private long nulls;
  private @Nullable Object min;
  private @Nullable Object max;
  private boolean hasNegativeZero;
  private boolean dependsOnZone;

  ColumnSummarizer(boolean hasBounds, boolean hasFilter) {
    this.hasBounds = hasBounds;
    this.hashes = hasFilter ? new DistinctHashes() : null;
  }

  /** Adds a batch of that many rows, of which those selected are not null. */
  void add(Vector vector, int rows, Selection values) {
    nulls += rows - values.size();
    if (!hasBounds || values.size() == 0) {
      return;
    } else if (vector instanceof LongVector longs) {
      addLongs(longs, values);
    } else if (vector instanceof DoubleVector doubles) {
      addDoubles(doubles, values);
    } else if (vector.dataType() instanceof DecimalType) {
      IntStream.range(0, values.size()).forEach(i -> include(vector.value(values.row(i))));
    } else {
      addBytes((BytesVector) vector, values);
    }
    for (int i = 0; hashes != null && i < values.size(); i++) {
      hashes.add(SplitBlockFilters.hash(vector.value(values.row(i))));
    }
  }

  boolean dependsOnZone() {
    return dependsOnZone;
  }

  ColumnSummary toSummary() {
    return ColumnSummary.of(
        nulls, marked(min), marked(max), hashes == null ? null : hashes.toFilter());
  }

  /**
   * A bound of zero is stored as -0.0 if that occurs, which tells a reader that its sign is in
   * doubt.
   */
  private @Nullable Object marked(@Nullable Object bound) {
    return hasNegativeZero && bound instanceof Double real && real == 0 ? (Object) (-0.0) : bound;
  }

  private void addLongs(LongVector vector, Selection rows) {
    dependsOnZone |= vector.dependsOnZone();
    long[] values = vector.values();
    int least = rows.row(0);
    int greatest = least;
    for (int i = 1; i < rows.size(); i++) {
      int row = rows.row(i);
      least = values[row] < values[least] ? row : least;
      greatest = values[row] > values[greatest] ? row : greatest;
    }
    include(vector.value(least));
    include(vector.value(greatest));
  }

  private void addDoubles(DoubleVector vector, Selection rows) {
    double[] values = vector.values();
    double least = values[rows.row(0)];
    double greatest = least;
    for (int i = 0; i < rows.size(); i++) {
      double value = values[rows.row(i)];
      least = Values.compareDoubles(value, least) < 0 ? value : least;
      greatest = Values.compareDoubles(value, greatest) > 0 ? value : greatest;
      hasNegativeZero |= Double.doubleToRawLongBits(value) == Long.MIN_VALUE;
    }
    include(least);
    include(greatest);
  }

  private void addBytes(BytesVector vector, Selection rows) {
    int least = rows.row(0);
    int greatest = least;
    for (int i = 1; i < rows.size(); i++) {
      int row = rows.row(i);
      int order = vector.compare(row, vector, least);
      if (order < 0) {
        least = row;
      } else if (order > 0 && vector.compare(row, vector, greatest) > 0) {
        greatest = row;
      }
    }
    include(vector.value(least));
    include(vector.value(greatest));
  }

  private void include(Object value) {
    min = min == null || Values.compare(value, min) < 0 ? value : min;
    max = max == null || Values.compare(value, max) > 0 ? value : max;
  }
}
