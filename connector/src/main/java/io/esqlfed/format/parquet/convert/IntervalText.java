package io.esqlfed.format.parquet.convert;

import io.esqlfed.format.parquet.encoding.LittleEndian;
import java.math.BigDecimal;

/** Writes intervals as the durations of ISO 8601, such as {@code P1Y2M3DT4H5M6.7S}. */
final class IntervalText {
  private static final long NANOS_PER_MINUTE = 60_000_000_000L;
  private static final long NANOS_PER_DAY = 24 * 60 * NANOS_PER_MINUTE;

  private IntervalText() {}

  /** Formats Parquet's INTERVAL, whose three unsigned parts have no fixed ratio and stay apart. */
  static String ofParquet(byte[] bytes, int start) {
    long months = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start));
    long days = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start + 4));
    long millis = Integer.toUnsignedLong(LittleEndian.intAt(bytes, start + 8));
    return of(false, months, days, millis * 1_000_000);
  }

  /** Formats Spark's year-month interval. */
  static String ofMonths(long months) {
    return months == 0 ? "P0M" : of(months < 0, Math.abs(months), 0, 0);
  }

  /** Formats a count of seconds with {@code scale} fraction digits. Its days have 24 hours. */
  static String ofDuration(long count, int scale) {
    long nanosPerUnit = TimesOfDay.nanosPerUnit(scale);
    long perDay = NANOS_PER_DAY / nanosPerUnit;
    return of(count < 0, 0, Math.abs(count / perDay), Math.abs(count % perDay) * nanosPerUnit);
  }

  private static String of(boolean isNegative, long months, long days, long nanos) {
    if (months == 0 && days == 0 && nanos == 0) {
      return "PT0S";
    }
    var text = new StringBuilder(isNegative ? "-P" : "P");
    append(months / 12, 'Y', text);
    append(months % 12, 'M', text);
    append(days, 'D', text);
    text.append(nanos == 0 ? "" : "T");
    long minutes = nanos / NANOS_PER_MINUTE;
    append(minutes / 60, 'H', text);
    append(minutes % 60, 'M', text);
    if (nanos % NANOS_PER_MINUTE != 0) {
      BigDecimal seconds = BigDecimal.valueOf(nanos % NANOS_PER_MINUTE, 9);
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
