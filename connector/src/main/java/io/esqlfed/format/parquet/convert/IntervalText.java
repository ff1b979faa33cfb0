package io.esqlfed.format.parquet.convert;

import io.esqlfed.format.parquet.encoding.LittleEndian;
import io.esqlfed.schema.Moment;
import java.math.BigDecimal;

/** Writes intervals as the durations of ISO 8601, such as {@code P1Y2M3DT4H5M6.7S}. */
final class IntervalText {
  private static final long MICROS_PER_MINUTE = 60_000_000;

  private IntervalText() {}

  /** Parquet's INTERVAL, whose three unsigned parts have no fixed ratio and so stay apart. */
  static String ofParquet(byte[] bytes, int start) {
    long months = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start));
    long days = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start + 4));
    long millis = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start + 8));
    return of(false, months, days, millis * 1000);
  }

  /** Spark's year-month interval. */
  static String ofMonths(long months) {
    return months == 0 ? "P0M" : of(months < 0, Math.abs(months), 0, 0);
  }

  /** Spark's day-time interval, whose days have 24 hours. */
  static String ofMicros(long micros) {
    return of(
        micros < 0,
        0,
        Math.abs(micros / Moment.MICROS_PER_DAY),
        Math.abs(micros % Moment.MICROS_PER_DAY));
  }

  private static String of(boolean isNegative, long months, long days, long micros) {
    if (months == 0 && days == 0 && micros == 0) {
      return "PT0S";
    }
    var text = new StringBuilder(isNegative ? "-P" : "P");
    append(months / 12, 'Y', text);
    append(months % 12, 'M', text);
    append(days, 'D', text);
    text.append(micros == 0 ? "" : "T");
    long minutes = micros / MICROS_PER_MINUTE;
    append(minutes / 60, 'H', text);
    append(minutes % 60, 'M', text);
    if (micros % MICROS_PER_MINUTE != 0) {
      BigDecimal seconds = BigDecimal.valueOf(micros % MICROS_PER_MINUTE, 6);
      text.append(seconds.stripTrailingZeros().toPlainString()).append('S');
    }
    return text.toString();
  }

  private static void append(long count, char unit, StringBuilder text) {
    if (count != 0) {
      text.append(count).append(unit);
    }
  }
}
