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
 * Converts the values of one vector into those of another. It is not thread-safe.
 *
 * @param keepsOrder is true if the lesser of two convertible values never becomes the greater
 * @param expected describes a valid value, for the message about one that fails
 */
public record Conversion(Converter converter, Risk risk, boolean keepsOrder, String expected) {
  /** Converts one non-null value, and returns false if that fails. */
  @FunctionalInterface
  public interface Converter {
    boolean apply(Vector in, int from, Vector out, int to);
  }

  /** Says which values may fail to convert, from fewest to most. */
  public enum Risk {
    NONE,
    /** Only values outside some range fail, so any value between two valid ones is valid. */
    RANGE,
    ANY
  }

  /** Copies scalars that both vectors store in the same way. */
  static final Conversion IDENTITY = safe(Conversion::copy);

  static Conversion safe(Converter converter) {
    return new Conversion(converter, Risk.NONE, true, "");
  }

  /** Returns a conversion that fails for every value. */
  public static Conversion refusing(String expected) {
    return new Conversion((in, from, out, to) -> false, Risk.ANY, false, expected);
  }

  @SuppressWarnings("ReferenceEquality") // Converters are lambdas, which have no other equality.
  public boolean isIdentity() {
    return converter == IDENTITY.converter;
  }

  /** Converts a value that may be null. */
  public boolean apply(Vector in, int from, Vector out, int to) {
    if (in.isNullAt(from)) {
      out.setNull(to);
      return true;
    }
    return converter.apply(in, from, out, to);
  }

  /** Chains this conversion, whose values have the type {@code between}, with another. */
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
          return converter.apply(in, from, value, 0) && next.apply(value, 0, out, to);
        },
        greater == Risk.RANGE && !keepsOrder ? Risk.ANY : greater,
        keepsOrder && next.keepsOrder,
        expectedOf(List.of(this, next)));
  }

  /** Describes a value that passes all the conversions. */
  static String expectedOf(List<Conversion> conversions) {
    return conversions.stream()
        .filter(conversion -> conversion.risk != Risk.NONE)
        .map(Conversion::expected)
        .distinct()
        .collect(Collectors.joining(", and "));
  }

  static long longAt(Vector in, int row) {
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

  /** Sets the product, or returns false if it overflows 64 bits. */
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
        : set(out, to, longAt(in, from));
  }
}
