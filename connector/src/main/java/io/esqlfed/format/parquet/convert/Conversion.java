package io.esqlfed.format.parquet.convert;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataType;

/**
 * Turns the values of one vector into those of another. For one thread at a time.
 *
 * @param keepsOrder whether, of two values that convert, the lesser never becomes the greater
 * @param expected what a value that fails should have been
 */
public record Conversion(Converter step, Risk risk, boolean keepsOrder, String expected) {
  /** Converts one value that is not null, or returns false. */
  @FunctionalInterface
  public interface Converter {
    boolean apply(Vector in, int from, Vector out, int to);
  }

  /** Which values may fail to convert, from fewest to most. */
  public enum Risk {
    NONE,
    /** Those outside some range: all between two that convert do too. */
    RANGE,
    ANY
  }

  /** Of scalars that are held alike in both vectors. */
  static final Conversion IDENTITY = safe(Conversion::copy);

  static Conversion safe(Converter step) {
    return new Conversion(step, Risk.NONE, true, "");
  }

  /** One that no value survives. */
  public static Conversion refusing(String expected) {
    return new Conversion((in, from, out, to) -> false, Risk.ANY, false, expected);
  }

  /** Whether a scalar stays as it is stored. */
  @SuppressWarnings("ReferenceEquality") // Steps are lambdas, which have no other equality.
  public boolean isIdentity() {
    return step == IDENTITY.step;
  }

  /** Converts a value that may be null. */
  public boolean apply(Vector in, int from, Vector out, int to) {
    if (in.isNullAt(from)) {
      out.setNull(to);
      return true;
    }
    return step.apply(in, from, out, to);
  }

  /** This, which gives values of that type, and then another. */
  Conversion then(DataType between, Conversion next) {
    if (isIdentity() || next.isIdentity()) {
      return isIdentity() ? next : this;
    }
    Vector value = Vector.of(between);
    value.reserve(1);
    Risk greater = Collections.max(List.of(risk, next.risk));
    return new Conversion(
        (in, from, out, to) -> {
          value.reset();
          return step.apply(in, from, value, 0) && next.apply(value, 0, out, to);
        },
        greater == Risk.RANGE && !keepsOrder ? Risk.ANY : greater,
        keepsOrder && next.keepsOrder,
        expectedOf(List.of(this, next)));
  }

  /** What a value must be to pass all of them. */
  static String expectedOf(List<Conversion> conversions) {
    return conversions.stream()
        .filter(conversion -> conversion.risk != Risk.NONE)
        .map(Conversion::expected)
        .distinct()
        .collect(Collectors.joining(", and "));
  }

  static long whole(Vector in, int row) {
    return ((LongVector) in).values()[row];
  }

  static boolean set(Vector out, int row, long value) {
    ((LongVector) out).set(row, value);
    return true;
  }

  static boolean set(Vector out, int row, double value) {
    ((DoubleVector) out).set(row, value);
    return true;
  }

  static boolean set(Vector out, int row, byte[] value) {
    ((BytesVector) out).copy(row, value, 0, value.length);
    return true;
  }

  /** Sets the product, unless it is past 64 bits. */
  static boolean setProduct(Vector out, int row, long value, long factor) {
    long product = value * factor;
    return Math.multiplyHigh(value, factor) == product >> (Long.SIZE - 1) && set(out, row, product);
  }

  private static boolean copy(Vector in, int from, Vector out, int to) {
    if (in instanceof BytesVector bytes) {
      ((BytesVector) out).copy(to, bytes.array(from), bytes.start(from), bytes.length(from));
      return true;
    }
    return in instanceof DoubleVector
        ? set(out, to, in.getDouble(from))
        : set(out, to, whole(in, from));
  }
}
