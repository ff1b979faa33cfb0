package io.esqlfed.filter;

import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Defines the Java values that predicates, ranges and partitions hold, and Spark's order on them.
 *
 * <p>A {@code Long} stands for every integer type, a boolean (0 or 1), a date (days) and a
 * timestamp (microseconds). A {@code Double} stands for FLOAT and DOUBLE, with -0.0 given as 0.0. A
 * decimal is a {@code BigDecimal} at the column's scale, and a string or binary is a {@code
 * UTF8String}.
 */
public final class Values {
  private Values() {}

  public static int compare(Object left, Object right) {
    if (left instanceof Long integer) {
      return Long.compare(integer, (Long) right);
    } else if (left instanceof Double real) {
      return compareDoubles(real, (Double) right);
    } else if (left instanceof BigDecimal decimal) {
      return decimal.compareTo((BigDecimal) right);
    }
    // Text is in unsigned byte order. Spark 4 reserves UTF8String.compareTo for collations.
    return Arrays.compareUnsigned(((UTF8String) left).getBytes(), ((UTF8String) right).getBytes());
  }

  /** The two zeros are equal, and NaN equals itself and is above everything else. */
  public static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** Turns -0.0 into the 0.0 that predicates and groups hold, and changes no other value. */
  public static double withoutNegativeZero(double value) {
    return value + 0.0;
  }
}
