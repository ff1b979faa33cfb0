package io.esqlfed.format.parquet.footer;

import static io.esqlfed.dataset.RebaseMode.CORRECTED;

import io.esqlfed.dataset.RebaseMode;
import io.esqlfed.format.parquet.footer.LeafType.Meaning;
import java.io.IOException;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** Derives a leaf's type from its logical type, else its converted type, else its physical type. */
final class Annotations {
  private static final int INT96_BYTES = 12;
  private static final int INTERVAL_BYTES = 12;
  private static final int UUID_BYTES = 16;

  private final SchemaElement element;
  private final Type physical;
  private final Writer writer;

  Annotations(SchemaElement element, Writer writer) {
    this.element = element;
    this.physical = element.getType();
    this.writer = writer;
  }

  LeafType leafType() throws IOException {
    if (physical == Type.FIXED_LEN_BYTE_ARRAY && width() <= 0) {
      throw new IOException("its column " + element.getName() + " has no length");
    } else if (element.isSetLogicalType()) {
      return ofLogical(element.getLogicalType());
    }
    return element.isSetConverted_type() ? ofConverted(element.getConverted_type()) : unannotated();
  }

  private LeafType ofLogical(LogicalType logical) throws IOException {
    if (logical.getSetField() == null) {
      return ofUnknown();
    }
    // The switch is on names, because the oldest supported Parquet library lacks some constants.
    return switch (logical.getSetField().name()) {
      case "STRING", "ENUM", "JSON" -> text();
      case "BSON" -> unannotated();
      case "DECIMAL" ->
          decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale());
      case "DATE" -> date();
      case "TIME" -> time(logical.getTIME().getUnit());
      case "TIMESTAMP" -> timestamp(logical.getTIMESTAMP());
      case "INTEGER" ->
          integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
      case "UUID" -> fixed(UUID_BYTES, Meaning.UUID, DataTypes.StringType);
      case "FLOAT16" -> fixed(Short.BYTES, Meaning.FLOAT16, DataTypes.FloatType);
      // It means "always null", except that parquet-mr also gives it to intervals.
      case "UNKNOWN" ->
          element.isSetConverted_type()
              ? ofConverted(element.getConverted_type())
              : typed(true, Meaning.OPAQUE, DataTypes.NullType);
      default -> opaque();
    };
  }

  /** Handles a logical type that is newer than the cluster's Parquet library. */
  private LeafType ofUnknown() throws IOException {
    if (physical == Type.FIXED_LEN_BYTE_ARRAY && width() == Short.BYTES) {
      throw new UnsupportedFeature(
          "its column "
              + element.getName()
              + " is FLOAT16, which the Parquet library of Spark 3.5"
              + " does not know; read it on Spark 4");
    }
    return element.isSetConverted_type() ? ofConverted(element.getConverted_type()) : opaque();
  }

  private LeafType ofConverted(ConvertedType converted) throws IOException {
    return switch (converted) {
      case UTF8, ENUM, JSON -> text();
      case BSON -> unannotated();
      case DECIMAL -> decimal(element.getPrecision(), element.getScale());
      case DATE -> date();
      case TIME_MILLIS -> time(3);
      case TIME_MICROS -> time(6);
      case INTERVAL -> fixed(INTERVAL_BYTES, Meaning.INTERVAL, DataTypes.StringType);
      case TIMESTAMP_MILLIS -> timestamp(Meaning.MILLIS, true);
      case TIMESTAMP_MICROS -> timestamp(Meaning.PLAIN, true);
      case INT_8 -> integer(Byte.SIZE, true);
      case INT_16 -> integer(Short.SIZE, true);
      case INT_32 -> integer(Integer.SIZE, true);
      case INT_64 -> integer(Long.SIZE, true);
      case UINT_8 -> integer(Byte.SIZE, false);
      case UINT_16 -> integer(Short.SIZE, false);
      case UINT_32 -> integer(Integer.SIZE, false);
      case UINT_64 -> integer(Long.SIZE, false);
      default -> opaque();
    };
  }

  private LeafType unannotated() {
    if (physical == Type.INT96) {
      return new LeafType(
          physical, width(), Meaning.INT96, DataTypes.TimestampType, 0, writer.calendars().int96());
    }
    DataType type =
        switch (physical) {
          case BOOLEAN -> DataTypes.BooleanType;
          case INT32 -> DataTypes.IntegerType;
          case INT64 -> DataTypes.LongType;
          case FLOAT -> DataTypes.FloatType;
          case DOUBLE -> DataTypes.DoubleType;
          default -> DataTypes.BinaryType;
        };
    return new LeafType(physical, width(), Meaning.PLAIN, type, 0, CORRECTED);
  }

  private LeafType opaque() throws IOException {
    return typed(physical != Type.INT96, Meaning.OPAQUE, unannotated().type());
  }

  private LeafType text() throws IOException {
    return typed(isBytes(), Meaning.PLAIN, DataTypes.StringType);
  }

  private LeafType time(TimeUnit unit) throws IOException {
    check(unit.getSetField() != null);
    return time(unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9);
  }

  /** A time of day is read as text, the only type in every Spark version that holds all units. */
  private LeafType time(int digits) throws IOException {
    check(isInteger());
    return new LeafType(physical, width(), Meaning.TIME, DataTypes.StringType, digits, CORRECTED);
  }

  private LeafType fixed(int width, Meaning meaning, DataType type) throws IOException {
    return typed(physical == Type.FIXED_LEN_BYTE_ARRAY && width() == width, meaning, type);
  }

  private LeafType integer(int bits, boolean signed) throws IOException {
    int needed = signed ? bits : bits * 2;
    DataType type =
        switch (needed) {
          case Byte.SIZE -> DataTypes.ByteType;
          case Short.SIZE -> DataTypes.ShortType;
          case Integer.SIZE -> DataTypes.IntegerType;
          case Long.SIZE -> DataTypes.LongType;
          default -> DataTypes.createDecimalType(20, 0);
        };
    boolean fits =
        Integer.bitCount(bits) == 1
            && bits >= Byte.SIZE
            && physical == (bits == Long.SIZE ? Type.INT64 : Type.INT32);
    return typed(fits, signed ? Meaning.PLAIN : Meaning.UNSIGNED, type);
  }

  /** A decimal with more digits than Spark allows is read as text. */
  private LeafType decimal(int precision, int scale) throws IOException {
    check(
        (isInteger() || isBytes())
            && precision > 0
            && scale >= 0
            && scale <= precision
            && precision < 1000);
    DataType type =
        precision > DecimalType.MAX_PRECISION()
            ? DataTypes.StringType
            : DataTypes.createDecimalType(precision, scale);
    return new LeafType(physical, width(), Meaning.DECIMAL, type, scale, CORRECTED);
  }

  private LeafType date() throws IOException {
    check(physical == Type.INT32);
    return new LeafType(
        physical, width(), Meaning.PLAIN, DataTypes.DateType, 0, writer.calendars().dates());
  }

  private LeafType timestamp(TimestampType logical) throws IOException {
    var unit = logical.getUnit();
    check(unit.getSetField() != null);
    Meaning meaning =
        unit.isSetMILLIS() ? Meaning.MILLIS : unit.isSetNANOS() ? Meaning.NANOS : Meaning.PLAIN;
    return timestamp(meaning, logical.isIsAdjustedToUTC());
  }

  private LeafType timestamp(Meaning meaning, boolean isInstant) throws IOException {
    check(physical == Type.INT64);
    DataType type = isInstant ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
    RebaseMode rebase =
        isInstant && meaning != Meaning.NANOS ? writer.calendars().timestamps() : CORRECTED;
    return new LeafType(physical, width(), meaning, type, 0, rebase);
  }

  private LeafType typed(boolean fits, Meaning meaning, DataType type) throws IOException {
    check(fits);
    return new LeafType(physical, width(), meaning, type, 0, CORRECTED);
  }

  private void check(boolean fits) throws IOException {
    if (!fits) {
      throw new IOException(
          "the annotation of its column " + element.getName() + " does not fit " + physical);
    }
  }

  private boolean isInteger() {
    return physical == Type.INT32 || physical == Type.INT64;
  }

  private boolean isBytes() {
    return physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
  }

  private int width() {
    return switch (physical) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
      case BYTE_ARRAY -> 0;
    };
  }
}
