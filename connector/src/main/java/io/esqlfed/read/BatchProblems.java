package io.esqlfed.read;

import io.esqlfed.format.CellMarks;
import java.util.BitSet;

/** Marks the rows and values of one batch that have problems. */
final class BatchProblems {
  /** These rows have been counted as malformed. */
  final BitSet malformed = new BitSet();

  /** These are the malformed rows that come from broken records. */
  final BitSet broken = new BitSet();

  final BitSet dropped = new BitSet();

  /** These bad values go to {@code rescued_column}, and do not make their rows malformed. */
  final CellMarks rescued = new CellMarks();

  void clear() {
    malformed.clear();
    broken.clear();
    dropped.clear();
    rescued.clear();
  }
}
