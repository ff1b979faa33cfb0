package io.esqlfed.format.vector;

import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Holds arrays or maps. Each row is a run of entries in the child vectors. */
public abstract class RepeatedVector extends Vector {
  /** Asking the children for room costs more than adding an entry, so it is done in steps. */
  private static final int RESERVE_STEP = 64;

  private final Vector[] children;
  private int[] starts = new int[0];
  private int[] lengths = new int[0];
  private int entries;

  /** Every child has room for this many entries. */
  private int reserved;

  RepeatedVector(DataType type, Vector... children) {
    super(type);
    this.children = children;
  }

  /** Starts a row with no entries. */
  public final void begin(int row) {
    starts[row] = entries;
    lengths[row] = 0;
  }

  /** Adds an entry to the row begun last, and returns its index in the children. */
  public final int add(int row) {
    if (entries == reserved) {
      reserved = Math.addExact(entries, RESERVE_STEP);
      for (Vector child : children) {
        child.reserve(reserved);
      }
    }
    lengths[row]++;
    return entries++;
  }

  /** Removes the entry added last, which must be a scalar. */
  public final void removeLast(int row) {
    lengths[row]--;
    entries--;
    for (Vector child : children) {
      child.clearNull(entries);
    }
  }

  /** Returns the index in the children of a row's first entry. */
  public final int start(int row) {
    return starts[row];
  }

  public final int length(int row) {
    return lengths[row];
  }

  @Override
  public final Vector getChild(int ordinal) {
    return children[ordinal];
  }

  @Override
  public final @Nullable String missingField(int row) {
    for (Vector child : children) {
      for (int entry = starts[row]; entry < starts[row] + lengths[row]; entry++) {
        String missing = child.isNullAt(entry) ? null : child.missingField(entry);
        if (missing != null) {
          return missing;
        }
      }
    }
    return null;
  }

  @Override
  public final void reset() {
    super.reset();
    entries = 0;
    for (Vector child : children) {
      child.reset();
    }
  }

  @Override
  final void grow(int capacity) {
    starts = Arrays.copyOf(starts, capacity);
    lengths = Arrays.copyOf(lengths, capacity);
  }

  @Override
  final void compactValues(Selection rows) {
    for (int i = 0; i < rows.size(); i++) {
      starts[i] = starts[rows.row(i)];
      lengths[i] = lengths[rows.row(i)];
    }
  }
}
