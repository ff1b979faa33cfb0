package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.JsonStrings.appendQuoted;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Base64;
import java.util.UUID;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Writes the primitive values of the VARIANT encoding as JSON. Each has the text that {@link
 * ValueText} gives it when it is shredded into a column of its own.
 */
final class VariantScalars {
  private VariantScalars() {}

  /** The type is the number that Parquet's specification gives it; the data follows the header. */
  static void append(int type, VariantBytes data, StringBuilder json) {
    switch (type) {
      case 0 -> json.append("null");
      case 1 -> json.append("true");
      case 2 -> json.append("false");
      case 3 -> json.append(data.signed(0, Byte.BYTES));
      case 4 -> json.append(data.signed(0, Short.BYTES));
      case 5 -> json.append(data.signed(0, Integer.BYTES));
      case 6 -> json.append(data.signed(0, Long.BYTES));
      case 7 -> appendFloating(Double.longBitsToDouble(data.signed(0, Long.BYTES)), json);
      case 8 -> appendDecimal(decimal(data, Integer.BYTES), json);
      case 9 -> appendDecimal(decimal(data, Long.BYTES), json);
      case 10 -> appendDecimal(decimal(data, 2 * Long.BYTES), json);
      case 11 -> appendQuoted(LocalDate.ofEpochDay(data.signed(0, Integer.BYTES)).toString(), json);
      case 12 -> appendTimestamp(DataTypes.TimestampType, data, 1, json);
      case 13 -> appendTimestamp(DataTypes.TimestampNTZType, data, 1, json);
      case 14 -> appendFloating(Float.intBitsToFloat((int) data.signed(0, Float.BYTES)), json);
      case 15 -> appendQuoted(base64(lengthPrefixed(data)), json);
      case 16 -> appendQuoted(lengthPrefixed(data).text(), json);
      case 17 -> appendQuoted(timeOfDay(data.signed(0, Long.BYTES)), json);
      case 18 -> appendTimestamp(DataTypes.TimestampType, data, 1000, json);
      case 19 -> appendTimestamp(DataTypes.TimestampNTZType, data, 1000, json);
      case 20 -> {
        ByteBuffer halves = data.slice(0, 2 * Long.BYTES).buffer();
        appendQuoted(new UUID(halves.getLong(), halves.getLong()).toString(), json);
      }
      default -> throw UndecodableVariant.unsupported("with a value of the unknown type " + type);
    }
  }

  /** Leaves out trailing zeros, because shredding changes a number's scale. */
  static void appendDecimal(BigDecimal value, StringBuilder json) {
    json.append(value.stripTrailingZeros().toPlainString());
  }

  private static BigDecimal decimal(VariantBytes data, int width) {
    int scale = (int) data.unsigned(0, 1);
    if (scale > DecimalType.MAX_PRECISION()) {
      throw UndecodableVariant.damaged("with a decimal of scale " + scale);
    } else if (width <= Long.BYTES) {
      return BigDecimal.valueOf(data.signed(1, width), scale);
    }
    ByteBuffer bigEndian =
        ByteBuffer.allocate(width)
            .putLong(data.signed(1 + Long.BYTES, Long.BYTES))
            .putLong(data.signed(1, Long.BYTES));
    return new BigDecimal(new BigInteger(bigEndian.array()), scale);
  }

  /** JSON has no number for NaN or an infinity. */
  private static void appendFloating(Number value, StringBuilder json) {
    if (Double.isFinite(value.doubleValue())) {
      json.append(value);
    } else {
      appendQuoted(value.toString(), json);
    }
  }

  private static void appendTimestamp(
      DataType type, VariantBytes data, int unitsPerMicro, StringBuilder json) {
    long value = data.signed(0, Long.BYTES);
    long micros = Math.floorDiv(value, unitsPerMicro);
    appendQuoted(ValueText.ofTimestamp(type, micros, Math.floorMod(value, unitsPerMicro)), json);
  }

  private static String timeOfDay(long micros) {
    if (!TimesOfDay.isInADay(micros)) {
      throw UndecodableVariant.damaged("with a time that lies outside the day");
    }
    return TimesOfDay.text(micros);
  }

  /** Returns the bytes that follow a four-byte length. */
  private static VariantBytes lengthPrefixed(VariantBytes data) {
    return data.slice(Integer.BYTES, data.unsigned(0, Integer.BYTES));
  }

  private static String base64(VariantBytes bytes) {
    return US_ASCII.decode(Base64.getEncoder().encode(bytes.buffer())).toString();
  }
}
