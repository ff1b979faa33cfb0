package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.DictionaryId;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.Gather;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Directs decoded values into a vector. The i-th value of a run goes to row {@code rows()[i]}. */
public final class Target {
  /** A run has at most this many values, so that its few arrays stay in the L1 cache. */
  public static final int RUN = 1024;

  /** The row numbers of a consecutive run are copied from here, unless the vector is longer. */
  private static final int[] ASCENDING = IntStream.range(0, 8 * RUN).toArray();

  private final int[] rows = new int[RUN];
  private final int[] scratch = new int[RUN];
  private Vector vector = Vector.of(DataTypes.LongType);
  private byte @Nullable [] lent;
  private boolean pageStays;

  private @Nullable DictionaryId codedIn;

  /** Starts on a vector that has been reset. */
  public void begin(Vector vector) {
    this.vector = vector;
    lent = null;
    pageStays = false;
    codedIn = null;
  }

  /** Says whether the current page's buffer will stay as it is until the next batch. */
  public void pageStays(boolean stays) {
    pageStays = stays;
  }

  /** Returns the array that the caller fills with ascending rows before each run. */
  public int[] rows() {
    return rows;
  }

  public void setConsecutiveRows(int first, int count) {

    if (first + count <= ASCENDING.length) {
      System.arraycopy(ASCENDING, first, rows, 0, count);
    } else {
      Arrays.setAll(rows, i -> first + i);
    }
  }

  public Vector vector() {
    return vector;
  }

  /** Ends a run, and tells a vector of bytes whether the run gave it dictionary codes. */
  public void endRun() {
    if (vector instanceof BytesVector bytes) {
      bytes.noteSource(codedIn);
    }
    codedIn = null;
  }

  void noteCodes(DictionaryId dictionary) {
    codedIn = dictionary;
  }

  boolean isConsecutive(int count) {
    return Gather.isConsecutive(rows, count);
  }

  int[] scratch() {
    return scratch;
  }

  long[] longs() {
    return ((LongVector) vector).values();
  }

  double[] doubles() {
    return ((DoubleVector) vector).values();
  }

  BytesVector bytes() {
    return (BytesVector) vector;
  }

  /** Returns whether values can be views of the current page, instead of copies. */
  boolean canViewPage(byte[] page) {
    return pageStays && canView(page);
  }

  /** Returns whether values can be views of an unchanging array. A vector borrows only one. */
  boolean canView(byte[] array) {
    if (lent == null) {
      lent = array;
      bytes().borrow(array);
    }
    return lent == array;
  }

  void put(int i, boolean asView, byte[] array, int start, int length) {
    if (asView) {
      bytes().view(rows[i], start, length);
    } else {
      bytes().copy(rows[i], array, start, length);
    }
  }
}
