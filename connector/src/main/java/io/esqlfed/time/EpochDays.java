package io.esqlfed.time;

import java.time.Year;

/** Counts days since 1970-01-01. An invalid date gives {@link #NO_SUCH_DAY}, not an exception. */
final class EpochDays {
  static final long NO_SUCH_DAY = Long.MIN_VALUE;

  /** This counts the leap days in the years 1 to 1969. */
  private static final int LEAP_DAYS_BEFORE_1970 = 477;

  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  private EpochDays() {}

  static long ofDate(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1) {
      return NO_SUCH_DAY;
    }
    int leapDay = Year.isLeap(year) ? 1 : 0;
    int dayOfYear = DAYS_BEFORE_MONTH[month - 1] + (month > 2 ? leapDay : 0) + day;
    return dayOfYear > DAYS_BEFORE_MONTH[month] + (month > 1 ? leapDay : 0)
        ? NO_SUCH_DAY
        : newYear(year) + dayOfYear - 1;
  }

  static long ofOrdinalDate(int year, int day) {
    return day < 1 || day > (Year.isLeap(year) ? 366 : 365) ? NO_SUCH_DAY : newYear(year) + day - 1;
  }

  /** Converts an ISO week date, in which Monday is day 1. */
  static long ofWeekDate(int year, int week, int weekday) {
    long day = firstMonday(year) + (week - 1) * 7L + weekday - 1;
    return week < 1 || weekday < 1 || weekday > 7 || day >= firstMonday(year + 1)
        ? NO_SUCH_DAY
        : day;
  }

  private static long newYear(int year) {
    long past = year - 1L;
    long leapDays = Math.floorDiv(past, 4) - Math.floorDiv(past, 100) + Math.floorDiv(past, 400);
    return 365 * (year - 1970L) + leapDays - LEAP_DAYS_BEFORE_1970;
  }

  /** Week 1 is the one that holds 4 January, and day zero was a Thursday. */
  private static long firstMonday(int year) {
    long fourth = newYear(year) + 3;
    return fourth - Math.floorMod(fourth + 3, 7);
  }
}
