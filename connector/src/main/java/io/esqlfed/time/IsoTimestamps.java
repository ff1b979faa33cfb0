package io.esqlfed.time;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.time.ParsedTimestamp.Precision;

/**
 * Parses {@code yyyy-MM-dd}, alone or with {@code T} or a space, {@code HH:mm[:ss[.f]]} and a zone.
 * A date that names its month is also unambiguous, and is passed to {@link NamedMonths}.
 */
public final class IsoTimestamps implements TimestampParser {
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();
  private static final int MINUTE_LENGTH = "yyyy-MM-ddTHH:mm".length();
  private static final int MICRO_DIGITS = 6;

  /** The last digit of a fraction with n digits counts this many microseconds, at index n. */
  private static final int[] MICROS_PER_UNIT = {1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

  private static final int MAX_OFFSET_MINUTES = 18 * 60;
  private static final int NO_OFFSET = Integer.MIN_VALUE;

  // The last date is cached, because rows in time order mostly repeat it.
  private long lastStart;
  private long lastEnd;
  private long lastDay = EpochDays.NO_SUCH_DAY;

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    if (end - start < DATE_LENGTH || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
      return NamedMonths.parse(bytes, start, end, out);
    }
    long day = day(bytes, start);
    if (day == EpochDays.NO_SUCH_DAY) {
      return false;
    } else if (end - start == DATE_LENGTH) {
      out.set(day * ParsedTimestamp.MICROS_PER_DAY, false, Precision.DATE);
      return true;
    }
    byte separator = bytes[start + DATE_LENGTH];
    return end - start >= MINUTE_LENGTH
        && ((separator | 0x20) == 't' || separator == ' ')
        && afterHour(day, pair(bytes, start + 11), bytes, start + 13, end, out);
  }

  private long day(byte[] bytes, int start) {
    long dateStart = Words.read(bytes, start);
    long dateEnd = Words.read(bytes, start + DATE_LENGTH - Long.BYTES);
    if (dateStart != lastStart || dateEnd != lastEnd) {
      int century = pair(bytes, start);
      int year = pair(bytes, start + 2);
      lastStart = dateStart;
      lastEnd = dateEnd;
      lastDay =
          (century | year) < 0
              ? EpochDays.NO_SUCH_DAY
              : EpochDays.ofDate(
                  century * 100 + year, pair(bytes, start + 5), pair(bytes, start + 8));
    }
    return lastDay;
  }

  /** Reads {@code :mm[:ss[.f]]} and any zone, which must reach to the end. */
  static boolean afterHour(
      long day, int hour, byte[] bytes, int start, int end, ParsedTimestamp out) {
    if (end - start < 3 || bytes[start] != ':') {
      return false;
    }
    int minute = pair(bytes, start + 1);
    int second = 0;
    int micros = 0;
    boolean truncated = false;
    int at = start + 3;
    if (end - at >= 3 && bytes[at] == ':') {
      second = pair(bytes, at + 1);
      at += 3;
      if (end - at >= 2 && (bytes[at] == '.' || bytes[at] == ',') && Ascii.isDigit(bytes[at + 1])) {
        int digits = 0;
        for (at++; at < end && Ascii.isDigit(bytes[at]); at++) {
          if (digits++ < MICRO_DIGITS) {
            micros = micros * 10 + bytes[at] - '0';
          } else {
            truncated |= bytes[at] != '0';
          }
        }
        micros *= MICROS_PER_UNIT[Math.min(digits, MICRO_DIGITS)];
      }
    }
    int offset = at == end || (at == end - 1 && bytes[at] == 'Z') ? 0 : zoneMinutes(bytes, at, end);
    if ((hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || offset == NO_OFFSET) {
      return false;
    }
    long seconds = (hour * 60 + minute - offset) * 60L + second;
    Precision precision = at == end ? Precision.LOCAL_TIME : Precision.ZONED_TIME;
    out.set(
        day * ParsedTimestamp.MICROS_PER_DAY + seconds * 1_000_000 + micros, truncated, precision);
    return true;
  }

  /** Reads an optional space, then an offset, UTC or GMT, or UTC or GMT with an offset. */
  private static int zoneMinutes(byte[] bytes, int start, int end) {
    int at = bytes[start] == ' ' && end - start > 1 ? start + 1 : start;
    int afterName = Math.min(end, at + "UTC".length());
    if (!Ascii.isWord(bytes, at, afterName, "utc") && !Ascii.isWord(bytes, at, afterName, "gmt")) {
      return offsetMinutes(bytes, at, end);
    }
    return afterName == end ? 0 : offsetMinutes(bytes, afterName, end);
  }

  /** Reads {@code Z}, {@code +HH}, {@code +HHmm} or {@code +HH:mm}. */
  private static int offsetMinutes(byte[] bytes, int start, int end) {
    int length = end - start;
    byte sign = bytes[start];
    if (length == 1) {
      return (sign | 0x20) == 'z' ? 0 : NO_OFFSET;
    }
    boolean shaped = length == 3 || length == 5 || (length == 6 && bytes[start + 3] == ':');
    if (!shaped || (sign != '+' && sign != '-')) {
      return NO_OFFSET;
    }
    int hours = pair(bytes, start + 1);
    int minutes = length == 3 ? 0 : pair(bytes, end - 2);
    int total = hours * 60 + minutes;
    if ((hours | minutes) < 0 || minutes > 59 || total > MAX_OFFSET_MINUTES) {
      return NO_OFFSET;
    }
    return sign == '-' ? -total : total;
  }

  /** Returns the value of two digits, or a negative number if either is not a digit. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens * 10 + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
  }
}
