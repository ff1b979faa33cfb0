package io.esqlfed.format.infer;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link TypeEvidence} of the scalars in one place of one file. */
final class ScalarTally {
  /** Outliers beyond their share that are borne, because a column may start with them. */
  private static final int SPARE_OUTLIERS = 10;

  private final CandidateTypes candidates;
  private int alive;
  private int typical;
  private int signs;
  private int wholeDigits;
  private int scale;
  private long typicalValues;
  private long outliers;
  private @Nullable String firstOutlier;

  ScalarTally(CandidateTypes candidates) {
    this.candidates = candidates;
    alive = candidates.allowed();
    typical = alive & ~TypeEvidence.LIKENESS;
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
    int taken = candidates.take(alive | typical, bytes, cell);
    alive &= taken;
    signs |= candidates.signs;
    wholeDigits = Math.max(wholeDigits, candidates.wholeDigits);
    scale = Math.max(scale, candidates.scale);
    if (TypeEvidence.usable(typical & taken, signs) != 0) {
      typical &= taken;
      typicalValues++;
    } else if (++outliers == 1) {
      firstOutlier = candidates.describe(cell);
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
    int taken = candidates.take(alive, bytes, cell);
    // A range such as 15-64 looks like a number, but among true numbers it is a name.
    boolean isDigits = Ascii.skipDigits(bytes, Cell.start(cell), Cell.end(cell)) == Cell.end(cell);
    boolean likenessWillDo = isDigits || (alive & ~TypeEvidence.LIKENESS) == 0;
    return (likenessWillDo ? taken : taken & ~TypeEvidence.LIKENESS) != 0;
  }

  TypeEvidence evidence() {
    return new TypeEvidence(
        alive,
        signs,
        wholeDigits,
        scale,
        new Outliers(TypeEvidence.usable(typical, signs), typicalValues, outliers, firstOutlier));
  }
}
