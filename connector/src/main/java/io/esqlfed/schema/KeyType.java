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

/** The types that a partition key is given, in order of preference. */
public enum KeyType {
  INT,
  BIGINT,
  DATE,
  BOOLEAN,
  /** Doubles as Java writes them, with whole ones as {@code 2.0}. */
  DOUBLE,
  /** Doubles with whole ones as {@code 2}. A key that has both spellings keeps them as text. */
  PLAIN_DOUBLE,
  STRING;

  /** Two digits may be padded, as months are. Longer padded numbers are identifiers. */
  private static final Pattern WHOLE = Pattern.compile("0\\d?|-?[1-9]\\d{0,18}");

  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d{2}-\\d{2}");
  private static final Pattern REAL = Pattern.compile("-?\\d{1,20}(\\.\\d{1,30}(E-?\\d{1,2})?)?");

  /** The first type that takes every value but the word null; STRING when there is no other. */
  public static KeyType of(Collection<String> values) {
    List<String> telling = values.stream().filter(text -> !isNullWord(text)).toList();
    return Stream.of(values())
        .filter(type -> !telling.isEmpty() && telling.stream().allMatch(v -> type.parse(v) != null))
        .findFirst()
        .orElse(STRING);
  }

  /** Whether a folder's text stands for null in a column whose type does not take it as a value. */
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

  /**
   * The value as {@link io.esqlfed.filter.Values} has it, or null if this type does not take it.
   */
  public @Nullable Object parse(String text) {
    return switch (this) {
      case INT -> whole(text, Integer.SIZE);
      case BIGINT -> whole(text, Long.SIZE);
      case DATE -> epochDay(text);
      case BOOLEAN -> truth(text);
      case DOUBLE, PLAIN_DOUBLE -> real(text);
      case STRING -> UTF8String.fromString(text);
    };
  }

  private static @Nullable Long whole(String text, int bits) {
    if (!WHOLE.matcher(text).matches()) {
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

  private static @Nullable Long truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> 1L;
      case "false" -> 0L;
      default -> null;
    };
  }

  /** Only where writing the double gives the text back, so no two folders become one value. */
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
