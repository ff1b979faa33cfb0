package io.esqlfed.format.parquet.convert;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * Rebases values that Spark 2 or Hive wrote, in a calendar that is Julian before October 1582, to
 * the same day and time of day in Spark's proleptic Gregorian calendar.
 */
final class JulianCalendar {
  /** The calendars agree from this day, 1582-10-15. */
  static final long FIRST_GREGORIAN_DAY = -141_427;

  /** Before this time, 1900-01-01, the two sets of time zone rules differ by local mean time. */
  static final long FIRST_AGREED_MICROS = -2_208_988_800_000_000L;

  private static final long MILLIS_PER_DAY = 86_400_000;

  private final GregorianCalendar calendar;

  JulianCalendar(String timeZone) {
    calendar = new GregorianCalendar(TimeZone.getTimeZone(timeZone));
  }

  /** This calendar's time zone must be UTC. */
  long rebaseDays(long days) {
    if (days >= FIRST_GREGORIAN_DAY) {
      return days;
    }
    calendar.setTimeInMillis(days * MILLIS_PER_DAY);
    return date().toEpochDay();
  }

  long rebaseMicros(long micros) {
    if (micros >= FIRST_AGREED_MICROS) {
      return micros;
    }
    calendar.setTimeInMillis(Math.floorDiv(micros, 1000));
    long seconds =
        date()
            .atTime(
                calendar.get(Calendar.HOUR_OF_DAY),
                calendar.get(Calendar.MINUTE),
                calendar.get(Calendar.SECOND))
            .atZone(calendar.getTimeZone().toZoneId())
            .toEpochSecond();
    return seconds * 1_000_000 + Math.floorMod(micros, 1_000_000);
  }

  /** A February 29 that only the Julian calendar has becomes March 1. */
  private LocalDate date() {
    int year = calendar.get(Calendar.YEAR);
    return LocalDate.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            calendar.get(Calendar.MONTH) + 1,
            1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L);
  }
}
