package io.esqlfed.format.parquet.convert;

import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Groups Spark's types into the families that decide how values convert. */
enum TypeKind {
  NULL,
  BOOLEAN,
  INTEGER,
  FLOATING,
  DECIMAL,
  DATE,
  TIMESTAMP,
  INTERVAL,
  STRING,
  BINARY,
  NESTED;

  static TypeKind of(DataType type) {
    if (type instanceof ByteType
        || type instanceof ShortType
        || type instanceof IntegerType
        || type instanceof LongType) {
      return INTEGER;
    } else if (type instanceof FloatType || type instanceof DoubleType) {
      return FLOATING;
    } else if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return TIMESTAMP;
    } else if (type instanceof DecimalType) {
      return DECIMAL;
    } else if (type instanceof DateType) {
      return DATE;
    } else if (type instanceof YearMonthIntervalType || type instanceof DayTimeIntervalType) {
      return INTERVAL;
    } else if (type instanceof StringType) {
      return STRING;
    } else if (type instanceof BinaryType) {
      return BINARY;
    } else if (type instanceof BooleanType) {
      return BOOLEAN;
    }
    return type instanceof NullType ? NULL : NESTED;
  }

  boolean isNumber() {
    return this == INTEGER || this == FLOATING || this == DECIMAL;
  }

  boolean isTime() {
    return this == DATE || this == TIMESTAMP;
  }

  boolean isBytes() {
    return this == STRING || this == BINARY;
  }
}
