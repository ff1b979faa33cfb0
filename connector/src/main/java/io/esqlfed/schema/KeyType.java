package io.esqlfed.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Lists the types that a partition key can be given, in order of preference. */
public enum KeyType {
  INT,
  BIGINT,
  DATE,
  BOOLEAN,
  /** These doubles are written as Java writes them, with integers as {@code 2.0}. */
  DOUBLE,
  /** These doubles write integers as {@code 2}. A key that mixes both notations stays text. */
  PLAIN_DOUBLE,
  STRING;

  /** Two digits may be padded, as months are. Longer padded numbers are identifiers. */
  private static final Pattern INTEGER = Pattern.compile("0\\d?|-?[1-9]\\d{0,18}");

  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");
  private static final Pattern REAL = Pattern.compile("-?\\d{1,20}(\\.\\d{1,30}(E-?\\d{1,2})?)?");

  /** Returns the first type that accepts every value but the word null, or STRING for no value. */
  public static KeyType of(Collection<String> values) {
    List<String> texts = values.stream().filter(text -> !isNullWord(text)).toList();
    return Stream.of(values())
        .filter(type -> !texts.isEmpty() && texts.stream().allMatch(v -> type.parse(v) != null))
        .findFirst()
        .orElse(STRING);
  }

  /** Returns whether a folder's text means null in a column whose type cannot parse it. */
  public static boolean isNullWord(String text) {
    return text.equalsIgnoreCase("null");
  }

  public DataType dataType() {
    return switch (this) {
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case DATE -> DataTypes.DateType;
      case BOOLEAN -> DataTypes.BooleanType;
      case DOUBLE, PLAIN_DOUBLE -> DataTypes.DoubleType;
      case STRING -> DataTypes.StringType;
    };
  }

  /** Returns the value as {@link io.esqlfed.filter.Values} has it, or null if it does not fit. */
  public @Nullable Object parse(String text) {
    return switch (this) {
      case INT -> integer(text, Integer.SIZE);
      case BIGINT -> integer(text, Long.SIZE);
      case DATE -> epochDay(text);
      case BOOLEAN -> bool(text);
      case DOUBLE, PLAIN_DOUBLE -> real(text);
      case STRING -> UTF8String.fromString(text);
    };
  }

  private static @Nullable Long integer(String text, int bits) {
    if (!INTEGER.matcher(text).matches()) {
      return null;
    }
    var value = new BigInteger(text);
    return value.bitLength() < bits ? value.longValue() : null;
  }

  private static @Nullable Long epochDay(String text) {
    try {
      return DAY.matcher(text).matches() ? LocalDate.parse(text).toEpochDay() : null;
    } catch (DateTimeParseException noSuchDay) {
      return null;
    }
  }

  private static @Nullable Long bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> 1L;
      case "false" -> 0L;
      default -> null;
    };
  }

  /** Accepts only text that the double prints back as, so that no two folders become one value. */
  private @Nullable Double real(String text) {
    if (!REAL.matcher(text).matches()) {
      return null;
    }
    double value = Double.parseDouble(text) + 0.0;
    String written =
        this == DOUBLE
            ? Double.toString(value)
            : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    return written.equals(text) ? value : null;
  }
}
