package io.esqlfed.format.infer;

import io.esqlfed.schema.Spelling;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.TimestampType;

/** One way in which every value of a column might be read. Where several hold, the first wins. */
enum Reading {
  BOOLEAN(DataTypes.BooleanType, Spelling.STANDARD),
  WHOLE(DataTypes.LongType, Spelling.STANDARD),
  DOUBLE(DataTypes.DoubleType, Spelling.STANDARD),
  DECIMAL(DecimalType.SYSTEM_DEFAULT(), Spelling.STANDARD),
  POINT_WHOLE(DataTypes.LongType, Spelling.DECIMAL_POINT),
  POINT_DOUBLE(DataTypes.DoubleType, Spelling.DECIMAL_POINT),
  POINT_DECIMAL(DecimalType.SYSTEM_DEFAULT(), Spelling.DECIMAL_POINT),
  COMMA_WHOLE(DataTypes.LongType, Spelling.DECIMAL_COMMA),
  COMMA_DOUBLE(DataTypes.DoubleType, Spelling.DECIMAL_COMMA),
  COMMA_DECIMAL(DecimalType.SYSTEM_DEFAULT(), Spelling.DECIMAL_COMMA),
  TIME(DataTypes.TimestampType, Spelling.STANDARD),
  YEAR_FIRST(DataTypes.TimestampType, Spelling.YEAR_FIRST),
  DOTTED(DataTypes.TimestampType, Spelling.DOTTED),
  DAY_FIRST(DataTypes.TimestampType, Spelling.DAY_FIRST),
  MONTH_FIRST(DataTypes.TimestampType, Spelling.MONTH_FIRST);

  static final int PLAIN_NUMBERS = WHOLE.bit() | DOUBLE.bit() | DECIMAL.bit();
  static final int POINT_NUMBERS = POINT_WHOLE.bit() | POINT_DOUBLE.bit() | POINT_DECIMAL.bit();
  static final int COMMA_NUMBERS = COMMA_WHOLE.bit() | COMMA_DOUBLE.bit() | COMMA_DECIMAL.bit();
  static final int DECIMALS = DECIMAL.bit() | POINT_DECIMAL.bit() | COMMA_DECIMAL.bit();
  static final int NUMBERS = PLAIN_NUMBERS | POINT_NUMBERS | COMMA_NUMBERS;
  static final int EITHER_ORDER = DAY_FIRST.bit() | MONTH_FIRST.bit();
  static final int REGIONAL_TIMES = YEAR_FIRST.bit() | DOTTED.bit() | EITHER_ORDER;
  static final int TIMES = TIME.bit() | REGIONAL_TIMES;

  private static final Reading[] ALL = values();

  @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
  final DataType type;

  final Spelling spelling;

  Reading(DataType type, Spelling spelling) {
    this.type = type;
    this.spelling = spelling;
  }

  /** The first of a set of readings, which must not be empty. */
  static Reading first(int set) {
    return ALL[Integer.numberOfTrailingZeros(set)];
  }

  /** This reading in a set, which is an int because every sampled value updates one. */
  @SuppressWarnings("EnumOrdinal")
  int bit() {
    return 1 << ordinal();
  }

  boolean isTime() {
    return type instanceof TimestampType;
  }
}
