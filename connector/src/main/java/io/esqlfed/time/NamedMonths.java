package io.esqlfed.time;

import io.esqlfed.bytes.Ascii;
import java.time.Month;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Parses dates with an English month and a full year: {@code 31 Jan 2024}, {@code 31-JAN-2024},
 * {@code 31/Jan/2024} and {@code January 31, 2024}, with or without a time of day.
 */
final class NamedMonths {
  private static final int SHORTEST = "1 May 2024".length();
  private static final int ABBREVIATED = 3;
  private static final String[] NAMES =
      Stream.of(Month.values())
          .map(month -> month.name().toLowerCase(Locale.ROOT))
          .toArray(String[]::new);
  private static final String[] ABBREVIATIONS =
      Stream.of(NAMES).map(name -> name.substring(0, ABBREVIATED)).toArray(String[]::new);

  static final String REGEX = "(?i:" + String.join("|", ABBREVIATIONS) + ")[a-z]*";

  private NamedMonths() {}

  static boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    if (end - start < SHORTEST) {
      return false;
    }
    int firstEnd = skipWord(bytes, start, end);
    int second = afterSeparator(bytes, firstEnd, end);
    int secondEnd = skipWord(bytes, second, end);
    int third = afterSeparator(bytes, secondEnd, end);
    int dateEnd = Ascii.skipDigits(bytes, third, end);
    boolean dayFirst = Ascii.isDigit(bytes[start]);
    int day = dayFirst ? day(bytes, start, firstEnd) : day(bytes, second, secondEnd);
    int month = dayFirst ? month(bytes, second, secondEnd) : month(bytes, start, firstEnd);
    int year = RegionalTimestamps.year(bytes, third, dateEnd);
    int rest = dateEnd + 1 < end && bytes[dateEnd] == ',' ? dateEnd + 1 : dateEnd;
    return year >= 0
        && RegionalTimestamps.afterDate(EpochDays.ofDate(year, month, day), bytes, rest, end, out);
  }

  private static int skipWord(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && Character.isLetterOrDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Skips a space, a hyphen, a slash, or a comma and a space. Returns {@code end} for none. */
  private static int afterSeparator(byte[] bytes, int start, int end) {
    int at = start + 1 < end && bytes[start] == ',' && bytes[start + 1] == ' ' ? start + 1 : start;
    return at < end && (bytes[at] == ' ' || bytes[at] == '-' || bytes[at] == '/') ? at + 1 : end;
  }

  private static int day(byte[] bytes, int start, int end) {
    return Ascii.skipDigits(bytes, start, end) == end
        ? RegionalTimestamps.shortNumber(bytes, start, end)
        : -1;
  }

  /** Returns 1 to 12, or 0 if the text is not a month. */
  private static int month(byte[] bytes, int start, int end) {
    String[] names = end - start == ABBREVIATED ? ABBREVIATIONS : NAMES;
    for (int i = 0; i < names.length; i++) {
      if (Ascii.isWord(bytes, start, end, names[i])) {
        return i + 1;
      }
    }
    return 0;
  }
}
