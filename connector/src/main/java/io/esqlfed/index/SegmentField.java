package io.esqlfed.index;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Lists the columns of a segment's Parquet file. Those from {@link #NULLS} on recur for each column
 * of the table.
 */
enum SegmentField {
  PATH(DataTypes.StringType),
  SIZE(DataTypes.LongType),
  MODIFIED_NANOS(DataTypes.LongType),
  ETAG(DataTypes.StringType),
  START(DataTypes.LongType),
  END(DataTypes.LongType),
  ROWS(DataTypes.LongType),
  PROBLEM(DataTypes.StringType),
  TIME_ZONE(DataTypes.StringType),
  SCHEMA(DataTypes.StringType),
  NULLS(DataTypes.LongType),
  MIN(null),
  MAX(null),
  BLOOM(DataTypes.BinaryType);

  /** This is null if it follows the type of the table's column. */
  @SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
  private final @Nullable DataType type;

  SegmentField(@Nullable DataType type) {
    this.type = type;
  }

  String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  String column(int position) {
    return "c" + position + "_" + column();
  }

  DataType type() {
    return requireNonNull(type);
  }

  DataType type(IndexedColumn column) {
    return type == null ? column.boundType() : type;
  }
}
