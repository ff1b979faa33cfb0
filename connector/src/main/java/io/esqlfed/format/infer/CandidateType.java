package io.esqlfed.format.infer;

import io.esqlfed.schema.ValueFormat;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Lists the types and formats that a column may have. If several fit, the first wins. Indexes store
 * sets of them as bits, so the order is part of that format.
 */
enum CandidateType {
  BOOLEAN(DataTypes.BooleanType, ValueFormat.STANDARD),
  LONG(DataTypes.LongType, ValueFormat.STANDARD),
  DOUBLE(DataTypes.DoubleType, ValueFormat.STANDARD),
  DECIMAL(DecimalType.SYSTEM_DEFAULT(), ValueFormat.STANDARD),
  POINT_LONG(DataTypes.LongType, ValueFormat.DECIMAL_POINT),
  POINT_DOUBLE(DataTypes.DoubleType, ValueFormat.DECIMAL_POINT),
  POINT_DECIMAL(DecimalType.SYSTEM_DEFAULT(), ValueFormat.DECIMAL_POINT),
  COMMA_LONG(DataTypes.LongType, ValueFormat.DECIMAL_COMMA),
  COMMA_DOUBLE(DataTypes.DoubleType, ValueFormat.DECIMAL_COMMA),
  COMMA_DECIMAL(DecimalType.SYSTEM_DEFAULT(), ValueFormat.DECIMAL_COMMA),
  TIME(DataTypes.TimestampType, ValueFormat.STANDARD),
  YEAR_FIRST(DataTypes.TimestampType, ValueFormat.YEAR_FIRST),
  DOTTED(DataTypes.TimestampType, ValueFormat.DOTTED),
  DAY_FIRST(DataTypes.TimestampType, ValueFormat.DAY_FIRST),
  MONTH_FIRST(DataTypes.TimestampType, ValueFormat.MONTH_FIRST);

  static final int PLAIN_NUMBERS = LONG.bit() | DOUBLE.bit() | DECIMAL.bit();
  static final int POINT_NUMBERS = POINT_LONG.bit() | POINT_DOUBLE.bit() | POINT_DECIMAL.bit();
  static final int COMMA_NUMBERS = COMMA_LONG.bit() | COMMA_DOUBLE.bit() | COMMA_DECIMAL.bit();
  static final int DECIMALS = DECIMAL.bit() | POINT_DECIMAL.bit() | COMMA_DECIMAL.bit();
  static final int NUMBERS = PLAIN_NUMBERS | POINT_NUMBERS | COMMA_NUMBERS;
  static final int EITHER_ORDER = DAY_FIRST.bit() | MONTH_FIRST.bit();
  static final int REGIONAL_TIMES = YEAR_FIRST.bit() | DOTTED.bit() | EITHER_ORDER;
  static final int TIMES = TIME.bit() | REGIONAL_TIMES;

  private static final CandidateType[] ALL = values();

  @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
  final DataType type;

  final ValueFormat valueFormat;

  CandidateType(DataType type, ValueFormat valueFormat) {
    this.type = type;
    this.valueFormat = valueFormat;
  }

  /** Returns the first candidate of a set, which must not be empty. */
  static CandidateType first(int set) {
    return ALL[Integer.numberOfTrailingZeros(set)];
  }

  /** Returns this candidate's bit. Sets are ints, because every sampled value updates one. */
  @SuppressWarnings("EnumOrdinal")
  int bit() {
    return 1 << ordinal();
  }

  boolean isTime() {
    return type instanceof TimestampType;
  }
}
