package io.esqlfed.partition;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.schema.KeyType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * Holds all that a {@code partition_spec} says of one column.
 *
 * @param keys has the folder key that holds each part of the column
 * @param unit is what the column counts since the epoch, if it is a number
 * @param lag is how much later than a row's time its folder's time may be
 * @param lead is how much earlier it may be
 */
public record Binding(
    String column, Map<Transform, String> keys, TimeUnit unit, Duration lag, Duration lead)
    implements Serializable {

  private static final Pattern YEAR = Pattern.compile("\\d{4}");
  private static final Pattern SMALL_NUMBER = Pattern.compile("\\d{1,2}");

  private record Period(LocalDateTime start, ChronoUnit length) {}

  public Binding withKeys(Map<Transform, String> fewer) {
    return new Binding(column, fewer, unit, lag, lead);
  }

  static boolean isTimeLike(DataType type) {
    return type instanceof TimestampType
        || type instanceof TimestampNTZType
        || type instanceof DateType
        || type instanceof LongType
        || type instanceof IntegerType
        || type instanceof DoubleType
        || type instanceof DecimalType;
  }

  /**
   * Returns the values that the column can have in a folder. A key that is absent, null or invalid
   * for its transform gives no bound. The range admits null, which a bad value may be read as.
   *
   * @param folder returns the text of each key
   * @param parser returns the column's value for a text, or null if it has none
   */
  public ValueRange range(
      DataType type,
      Function<String, @Nullable String> folder,
      Function<String, @Nullable Object> parser) {
    String identity = text(Transform.IDENTITY, folder);
    Object value = identity.isEmpty() ? null : parser.apply(identity);
    if (value != null && lag.isZero() && lead.isZero()) {
      return new ValueRange(value, value, true, true);
    }
    Period period = period(folder);
    if (period == null || !isTimeLike(type)) {
      return ValueRange.UNKNOWN;
    }
    return between(
        type,
        period.start.minus(lag).toInstant(ZoneOffset.UTC).toEpochMilli(),
        period.start.plus(1, period.length).plus(lead).toInstant(ZoneOffset.UTC).toEpochMilli());
  }

  /** Returns the shortest period that the parts give. A part counts only with all coarser ones. */
  private @Nullable Period period(Function<String, @Nullable String> folder) {
    Period day;
    if (KeyType.DATE.parse(text(Transform.DAY, folder)) instanceof Long epochDay) {
      day = new Period(LocalDate.ofEpochDay(epochDay).atStartOfDay(), ChronoUnit.DAYS);
    } else {
      String year = text(Transform.YEAR, folder);
      if (!YEAR.matcher(year).matches()) {
        return null;
      }
      var all = new Period(LocalDateTime.of(Integer.parseInt(year), 1, 1, 0, 0), ChronoUnit.YEARS);
      Period month = narrow(all, ChronoField.MONTH_OF_YEAR, text(Transform.MONTH, folder));
      day = narrow(month, ChronoField.DAY_OF_MONTH, text(Transform.DAY, folder));
    }
    return narrow(day, ChronoField.HOUR_OF_DAY, text(Transform.HOUR, folder));
  }

  private static Period narrow(Period period, ChronoField part, String text) {
    if (!part.getRangeUnit().equals(period.length) || !SMALL_NUMBER.matcher(text).matches()) {
      return period;
    }
    try {
      return new Period(
          period.start.with(part, Integer.parseInt(text)), (ChronoUnit) part.getBaseUnit());
    } catch (DateTimeException noSuchDay) {
      return period;
    }
  }

  /** Returns the column's values from one epoch millisecond up to, and not including, another. */
  private ValueRange between(DataType type, long start, long end) {
    long step = type instanceof DateType ? TimeUnit.DAYS.toMillis(1) : unit.toMillis(1);
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      return new ValueRange(start * 1000, end * 1000 - 1, true, true);
    } else if (type instanceof DoubleType) {
      return new ValueRange((double) start / step, (double) end / step, true, true);
    } else if (type instanceof DecimalType) {
      BigDecimal divisor = BigDecimal.valueOf(step);
      return new ValueRange(
          BigDecimal.valueOf(start).divide(divisor),
          BigDecimal.valueOf(end).divide(divisor),
          true,
          true);
    }
    return new ValueRange(Math.floorDiv(start, step), Math.floorDiv(end - 1, step), true, true);
  }

  private String text(Transform transform, Function<String, @Nullable String> folder) {
    String key = keys.get(transform);
    return key == null ? "" : Objects.requireNonNullElse(folder.apply(key), "");
  }
}
