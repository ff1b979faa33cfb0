package io.esqlfed.format.value;

import io.esqlfed.schema.EpochDays;
import io.esqlfed.schema.Moment;
import io.esqlfed.schema.MomentParser;
import io.esqlfed.schema.Spelling;

/** A date in one of the orders that spreadsheets write, with or without a time of day. */
final class RegionalMoments implements MomentParser {
  private final Spelling order;
  private final byte separator;

  RegionalMoments(Spelling order) {
    this.order = order;
    this.separator = (byte) (order == Spelling.DOTTED ? '.' : '/');
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Moment out) {
    int firstEnd = Ascii.skipDigits(bytes, start, end);
    if (firstEnd == end || bytes[firstEnd] != separator) {
      return false;
    }
    int secondEnd = Ascii.skipDigits(bytes, firstEnd + 1, end);
    if (secondEnd == end || bytes[secondEnd] != separator) {
      return false;
    }
    int dateEnd = Ascii.skipDigits(bytes, secondEnd + 1, end);
    int second = small(bytes, firstEnd + 1, secondEnd);
    boolean yearFirst = order == Spelling.YEAR_FIRST;
    int year = yearFirst ? year(bytes, start, firstEnd) : year(bytes, secondEnd + 1, dateEnd);
    int other = yearFirst ? small(bytes, secondEnd + 1, dateEnd) : small(bytes, start, firstEnd);
    long day =
        order == Spelling.MONTH_FIRST
            ? EpochDays.ofDate(year, other, second)
            : EpochDays.ofDate(year, second, other);
    return year >= 0 && afterDate(day, bytes, dateEnd, end, out);
  }

  /** Reads the time of day that follows a date, if any, which must reach to the end. */
  static boolean afterDate(long day, byte[] bytes, int start, int end, Moment out) {
    if (day == EpochDays.NO_SUCH_DAY) {
      return false;
    } else if (start == end) {
      out.set(day * Moment.MICROS_PER_DAY, false, Moment.Kind.DATE);
      return true;
    }
    // Web servers' logs put a colon there.
    return (bytes[start] == ' ' || bytes[start] == 'T' || bytes[start] == ':')
        && parseTime(day, bytes, start + 1, end, out);
  }

  private static boolean parseTime(long day, byte[] bytes, int start, int end, Moment out) {
    int hourEnd = Ascii.skipDigits(bytes, start, end);
    int hour = small(bytes, start, hourEnd);
    int suffix = Math.max(hourEnd, end - 2);
    boolean afternoon = Ascii.isWord(bytes, suffix, end, "pm");
    if (!afternoon && !Ascii.isWord(bytes, suffix, end, "am")) {
      return IsoMoments.afterHour(day, hour, bytes, hourEnd, end, out);
    }
    int clockEnd = Ascii.trimEnd(bytes, hourEnd, suffix);
    return hour >= 1
        && hour <= 12
        && IsoMoments.afterHour(
            day, hour % 12 + (afternoon ? 12 : 0), bytes, hourEnd, clockEnd, out);
  }

  /** One or two digits, or -1. */
  static int small(byte[] bytes, int start, int end) {
    return end - start == 1 || end - start == 2 ? Ascii.digits(bytes, start, end) : -1;
  }

  /** Four digits, or -1: two would leave the century to a guess. */
  static int year(byte[] bytes, int start, int end) {
    return end - start == 4 ? Ascii.digits(bytes, start, end) : -1;
  }
}
