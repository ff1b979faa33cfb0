package io.esqlfed.format.infer;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link TypeEvidence} for the scalars of one {@link Tally}. */
final class ScalarTally {
  /** This many extra outliers are tolerated, because a column may start with them. */
  private static final int SPARE_OUTLIERS = 10;

  private final CandidateTypes candidates;
  private int remaining;
  private int typical;
  private int flags;
  private int integerDigits;
  private int scale;
  private long typicalValues;
  private long outliers;
  private @Nullable String firstOutlier;

  ScalarTally(CandidateTypes candidates) {
    this.candidates = candidates;
    remaining = candidates.allowed;
    typical = remaining & ~TypeEvidence.LIKE_BITS;
  }

  boolean isSettled() {
    return (remaining | typical) == 0;
  }

  void settleAsText() {
    remaining = 0;
    typical = 0;
  }

  void add(byte[] bytes, long cell) {
    int accepted = candidates.accepting(remaining | typical, bytes, cell);
    remaining &= accepted;
    flags |= candidates.flags;
    integerDigits = Math.max(integerDigits, candidates.integerDigits);
    scale = Math.max(scale, candidates.scale);
    if (TypeEvidence.usable(typical & accepted, flags) != 0) {
      typical &= accepted;
      typicalValues++;
    } else if (++outliers == 1) {
      firstOutlier = candidates.describe(cell);
    } else if (outliers > SPARE_OUTLIERS + typicalValues / Outliers.TYPICAL_PER_OUTLIER) {
      typical = 0;
    }
  }

  boolean isTyped() {
    return remaining != 0;
  }

  boolean fits(byte[] bytes, long cell) {
    int accepted = candidates.accepting(remaining, bytes, cell);
    // A range such as 15-64 looks like a number, but above real numbers it is a name.
    boolean isDigits = Ascii.skipDigits(bytes, Cell.start(cell), Cell.end(cell)) == Cell.end(cell);
    boolean acceptsLookalike = isDigits || (remaining & ~TypeEvidence.LIKE_BITS) == 0;
    return (acceptsLookalike ? accepted : accepted & ~TypeEvidence.LIKE_BITS) != 0;
  }

  TypeEvidence evidence() {
    return new TypeEvidence(
        remaining,
        flags,
        integerDigits,
        scale,
        new Outliers(TypeEvidence.usable(typical, flags), typicalValues, outliers, firstOutlier));
  }
}
