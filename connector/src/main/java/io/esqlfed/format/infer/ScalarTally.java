package io.esqlfed.format.infer;

import io.esqlfed.format.text.Cell;
import io.esqlfed.format.value.Ascii;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Evidence} of the scalars in one place of one file. */
final class ScalarTally {
  /** Outliers beyond their share that are borne, because a column may start with them. */
  private static final int SPARE_OUTLIERS = 10;

  private final Readings readings;
  private int alive;
  private int typical;
  private int signs;
  private int wholeDigits;
  private int scale;
  private long typicalValues;
  private long outliers;
  private @Nullable String firstOutlier;

  ScalarTally(Readings readings) {
    this.readings = readings;
    alive = readings.allowed();
    typical = alive & ~Evidence.LIKENESS;
  }

  /** Whether the column is plainly text, so that no more values need be added. */
  boolean isSettled() {
    return (alive | typical) == 0;
  }

  void settleAsText() {
    alive = 0;
    typical = 0;
  }

  void add(byte[] bytes, long cell) {
    int taken = readings.take(alive | typical, bytes, cell);
    alive &= taken;
    signs |= readings.signs;
    wholeDigits = Math.max(wholeDigits, readings.wholeDigits);
    scale = Math.max(scale, readings.scale);
    if (Evidence.usable(typical & taken, signs) != 0) {
      typical &= taken;
      typicalValues++;
    } else if (++outliers == 1) {
      firstOutlier = readings.describe(cell);
    } else if (outliers > SPARE_OUTLIERS + typicalValues / Outliers.TYPICAL_PER_OUTLIER) {
      typical = 0;
    }
  }

  /** Whether the values so far are numbers, dates or booleans, or look like them. */
  boolean isTyped() {
    return alive != 0;
  }

  /** Whether a value is of the same kind as those so far. It is not added. */
  boolean fits(byte[] bytes, long cell) {
    int taken = readings.take(alive, bytes, cell);
    // A range such as 15-64 looks like a number, but among true numbers it is a name.
    boolean isDigits = Ascii.skipDigits(bytes, Cell.start(cell), Cell.end(cell)) == Cell.end(cell);
    boolean likenessWillDo = isDigits || (alive & ~Evidence.LIKENESS) == 0;
    return (likenessWillDo ? taken : taken & ~Evidence.LIKENESS) != 0;
  }

  Evidence evidence() {
    return new Evidence(
        alive,
        signs,
        wholeDigits,
        scale,
        new Outliers(Evidence.usable(typical, signs), typicalValues, outliers, firstOutlier));
  }
}
