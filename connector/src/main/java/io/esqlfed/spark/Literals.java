package io.esqlfed.spark;

import io.esqlfed.filter.Values;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.unsafe.types.UTF8String;

/** Converts between Spark's own values and those of {@link io.esqlfed.filter.Values}. */
final class Literals {
  /** STRING here has the binary collation. A string of any other collation does not equal it. */
  private static final Set<DataType> ORDERED =
      Set.of(
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType,
          DataTypes.StringType,
          DataTypes.BinaryType);

  private Literals() {}

  /** Returns whether {@link io.esqlfed.filter.Values} orders that type as Spark does. */
  static boolean isOrdered(DataType type) {
    return type instanceof DecimalType || ORDERED.contains(type);
  }

  /** Converts a non-null literal to the column's type, or returns empty if it does not fit. */
  static Optional<Object> toValue(Literal<?> literal, DataType column) {
    Object value = literal.value();
    if (column instanceof DecimalType type && value instanceof Decimal decimal) {
      BigDecimal exact = decimal.toJavaBigDecimal().stripTrailingZeros();
      return exact.scale() <= type.scale()
          ? Optional.of(exact.setScale(type.scale()))
          : Optional.empty();
    } else if (!ORDERED.contains(column) || !column.equals(literal.dataType())) {
      return Optional.empty();
    } else if (value instanceof Boolean flag) {
      return Optional.of(flag ? 1L : 0L);
    } else if (value instanceof Double || value instanceof Float) {
      return Optional.of(Values.withoutNegativeZero(((Number) value).doubleValue()));
    } else if (value instanceof Number integer) {
      return Optional.of(integer.longValue());
    }
    // A runtime filter's text may point into a buffer that Spark reuses.
    return Optional.of(
        value instanceof byte[] bytes ? UTF8String.fromBytes(bytes) : ((UTF8String) value).copy());
  }

  /** Converts a value of an {@linkplain #isOrdered ordered} type to its form in Spark's rows. */
  static Object toSpark(Object value, DataType type) {
    if (value instanceof BigDecimal decimal) {
      return Decimal.apply(decimal);
    } else if (type instanceof BinaryType) {
      return ((UTF8String) value).getBytes();
    } else if (type instanceof BooleanType) {
      return value.equals(1L);
    } else if (type instanceof ByteType) {
      return ((Long) value).byteValue();
    } else if (type instanceof ShortType) {
      return ((Long) value).shortValue();
    } else if (type instanceof IntegerType || type instanceof DateType) {
      return ((Long) value).intValue();
    } else if (type instanceof FloatType) {
      return ((Double) value).floatValue();
    }
    return value;
  }
}
