package io.esqlfed.time;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.time.ParsedTimestamp.Precision;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Parses a date in one of the orders that spreadsheets write, with or without a time of day. */
public final class RegionalTimestamps implements TimestampParser {
  /** Errors suggest these patterns. Inference tries only the first four. */
  public static final List<String> PATTERNS =
      List.of(
          "d/M/yyyy",
          "M/d/yyyy",
          "d.M.yyyy",
          "yyyy/M/d",
          "d-M-yyyy",
          "M-d-yyyy",
          "d/M/yy",
          "M/d/yy",
          "d.M.yy");

  /** This matches text that looks like a date, whether or not it can be read as one. */
  public static final Pattern LOOKS_LIKE_DATE =
      Pattern.compile(
          Stream.concat(
                  PATTERNS.stream(),
                  Stream.of("yyyy-M-d", "d-M-yy", "d[-/ ]MMM[-/ ]yy(yy)?", "MMM d,? yyyy"))
              .map(RegionalTimestamps::toRegex)
              .collect(Collectors.joining("|", "(", "),?([ T:]\\d.*)?")));

  private final char firstField;
  private final byte separator;

  /** Reads dates in one of the {@link #PATTERNS} that have a full year. */
  public RegionalTimestamps(String pattern) {
    firstField = pattern.charAt(0);
    separator = (byte) StringUtils.stripStart(pattern, "yMd").charAt(0);
  }

  private static String toRegex(String pattern) {
    return StringUtils.replaceEach(
        pattern,
        new String[] {"MMM", "M", "d", "y", "."},
        new String[] {NamedMonths.REGEX, "\\d\\d?", "\\d\\d?", "\\d", "\\."});
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    int firstEnd = Ascii.skipDigits(bytes, start, end);
    if (firstEnd == end || bytes[firstEnd] != separator) {
      return false;
    }
    int secondEnd = Ascii.skipDigits(bytes, firstEnd + 1, end);
    if (secondEnd == end || bytes[secondEnd] != separator) {
      return false;
    }
    int dateEnd = Ascii.skipDigits(bytes, secondEnd + 1, end);
    int second = shortNumber(bytes, firstEnd + 1, secondEnd);
    boolean yearFirst = firstField == 'y';
    int year = yearFirst ? year(bytes, start, firstEnd) : year(bytes, secondEnd + 1, dateEnd);
    int other =
        yearFirst
            ? shortNumber(bytes, secondEnd + 1, dateEnd)
            : shortNumber(bytes, start, firstEnd);
    long day =
        firstField == 'M'
            ? EpochDays.ofDate(year, other, second)
            : EpochDays.ofDate(year, second, other);
    return year >= 0 && afterDate(day, bytes, dateEnd, end, out);
  }

  /** Reads the time of day that follows a date, if any, which must reach to the end. */
  static boolean afterDate(long day, byte[] bytes, int start, int end, ParsedTimestamp out) {
    if (day == EpochDays.NO_SUCH_DAY) {
      return false;
    } else if (start == end) {
      out.set(day * ParsedTimestamp.MICROS_PER_DAY, false, Precision.DATE);
      return true;
    }
    // Web server logs put a colon between the date and the time.
    return (bytes[start] == ' ' || bytes[start] == 'T' || bytes[start] == ':')
        && parseTime(day, bytes, start + 1, end, out);
  }

  private static boolean parseTime(
      long day, byte[] bytes, int start, int end, ParsedTimestamp out) {
    int hourEnd = Ascii.skipDigits(bytes, start, end);
    int hour = shortNumber(bytes, start, hourEnd);
    int suffix = Math.max(hourEnd, end - 2);
    boolean afternoon = Ascii.isWord(bytes, suffix, end, "pm");
    if (!afternoon && !Ascii.isWord(bytes, suffix, end, "am")) {
      return IsoTimestamps.afterHour(day, hour, bytes, hourEnd, end, out);
    }
    int clockEnd = Ascii.trimEnd(bytes, hourEnd, suffix);
    return hour >= 1
        && hour <= 12
        && IsoTimestamps.afterHour(
            day, hour % 12 + (afternoon ? 12 : 0), bytes, hourEnd, clockEnd, out);
  }

  /** Returns the value of one or two digits, or -1 for any other length. */
  static int shortNumber(byte[] bytes, int start, int end) {
    return end - start == 1 || end - start == 2 ? Ascii.digits(bytes, start, end) : -1;
  }

  /** Returns the value of four digits, or else -1, since two would leave the century unknown. */
  static int year(byte[] bytes, int start, int end) {
    return end - start == 4 ? Ascii.digits(bytes, start, end) : -1;
  }
}
