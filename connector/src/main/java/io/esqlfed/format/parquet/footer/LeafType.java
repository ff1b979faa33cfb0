package io.esqlfed.format.parquet.footer;

import io.esqlfed.dataset.RebaseMode;
import java.io.IOException;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * Describes how the values of a leaf are stored, and what they mean.
 *
 * @param width is the size in bytes of one plain-encoded value, or 0 if sizes vary
 * @param scale is the number of fraction digits of a decimal, a time of day or a duration
 * @param rebase is the calendar of a date or timestamp, and CORRECTED (no change) for other types
 */
public record LeafType(
    Type physical, int width, Meaning meaning, DataType type, int scale, RebaseMode rebase) {

  /** Says how a stored value becomes a value of the Spark type. */
  public enum Meaning {
    /** The value needs no conversion. */
    PLAIN,
    /** The value has no order, as with a geometry. */
    OPAQUE,
    UNSIGNED,
    DECIMAL,
    MILLIS,
    NANOS,
    INT96,
    /** The value is a time of day, counted from midnight. */
    TIME,
    /** The value is an Arrow duration, in seconds, milliseconds, microseconds or nanoseconds. */
    DURATION,
    /** The value holds months, days and milliseconds in twelve bytes. */
    INTERVAL,
    UUID,
    FLOAT16
  }

  public LeafType withoutRebase() {
    return new LeafType(physical, width, meaning, type, scale, RebaseMode.CORRECTED);
  }

  static LeafType of(SchemaElement element, Writer writer, WrittenType written) throws IOException {
    LeafType leaf = new Annotations(element, writer).leafType();
    // Arrow's schema comes first, because pyarrow copies Spark's even when it changes a column.
    Integer scale = written.durationScale();
    if (scale != null && ArrowSchema.mayBeDuration(element)) {
      DataType dayTime = DataTypes.createDayTimeIntervalType();
      return new LeafType(leaf.physical, leaf.width, Meaning.DURATION, dayTime, scale, leaf.rebase);
    }
    // Spark stores an interval as a plain integer of months or of microseconds.
    DataType interval = written.intervalStoredAs(leaf.type);
    return interval == null || leaf.meaning != Meaning.PLAIN
        ? leaf
        : new LeafType(leaf.physical, leaf.width, leaf.meaning, interval, 0, leaf.rebase);
  }

  /** Returns the type of a vector that holds the values as they are stored. */
  public DataType rawType() {
    return switch (physical) {
      case BOOLEAN, INT32, INT64 -> DataTypes.LongType;
      case FLOAT, DOUBLE -> DataTypes.DoubleType;
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> DataTypes.BinaryType;
    };
  }

  public boolean isFloating() {
    return type instanceof FloatType || type instanceof DoubleType;
  }

  public boolean hasNanos() {
    return meaning == Meaning.NANOS || meaning == Meaning.INT96;
  }

  public boolean isDecimalInBytes() {
    return meaning == Meaning.DECIMAL && rawType() instanceof BinaryType;
  }

  boolean hasOrder() {
    return meaning != Meaning.OPAQUE && meaning != Meaning.INTERVAL && meaning != Meaning.INT96;
  }

  /** Returns whether values sort as signed numbers, the order that all writers agree on. */
  boolean sortsSigned() {
    return !(rawType() instanceof BinaryType) && meaning != Meaning.UNSIGNED;
  }

  boolean isValidLength(int length) {
    return width == 0 ? length > 0 || meaning != Meaning.DECIMAL : length == width;
  }
}
