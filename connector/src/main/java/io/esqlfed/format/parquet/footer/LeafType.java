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
 * How the values of a leaf are stored, and what they mean.
 *
 * @param width the bytes of one value in plain encoding; 0 where they vary
 * @param scale the digits after the point of a decimal, or of the seconds of a time of day or a
 *     duration
 * @param rebase the calendar of a date or timestamp; CORRECTED, which changes nothing, for others
 */
public record LeafType(
    Type physical, int width, Meaning meaning, DataType type, int scale, RebaseMode rebase) {

  /** What it takes to turn a stored value into one of the Spark type. */
  public enum Meaning {
    /** Nothing. */
    PLAIN,
    /** Bytes that have no order, such as a geometry. */
    OPAQUE,
    UNSIGNED,
    DECIMAL,
    MILLIS,
    NANOS,
    INT96,
    /** A time of day, counted from midnight. */
    TIME,
    /** A length of time, in Arrow's seconds, milliseconds, microseconds or nanoseconds. */
    DURATION,
    /** Months, days and milliseconds, in twelve bytes. */
    INTERVAL,
    UUID,
    FLOAT16
  }

  /** The same, taking its values as they are stored. */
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

  /** The type of a vector that holds the values as they are stored. */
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

  /** Whether it sorts as a signed number of its physical type, as all writers have assumed. */
  boolean sortsSigned() {
    return !(rawType() instanceof BinaryType) && meaning != Meaning.UNSIGNED;
  }

  /** Whether a value can be that many bytes long. */
  boolean isWhole(int length) {
    return width == 0 ? length > 0 || meaning != Meaning.DECIMAL : length == width;
  }
}
