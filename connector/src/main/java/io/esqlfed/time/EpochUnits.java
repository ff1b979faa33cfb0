package io.esqlfed.time;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what a number means in a declared TIMESTAMP column that has no format. */
public enum EpochUnits implements TimestampParser {
  /** Spark's {@code timestamp} reads up to ten digits as seconds, and more as milliseconds. */
  SECONDS_OR_MILLIS("or as epoch seconds or milliseconds"),
  /** Elasticsearch's {@code date} reads milliseconds. */
  MILLIS("or as epoch milliseconds");

  /** {@link #microsPerUnit} returns this for a number that must have another unit or format. */
  public static final int REFUSED = 0;

  private static final int PER_SECOND = 1_000_000;
  private static final int PER_MILLI = 1000;

  /** As seconds, the numbers of nine and ten digits are the years from 1973 to 2286. */
  private static final long LEAST_SECONDS = 100_000_000L;

  private static final long MOST_SECONDS = 9_999_999_999L;

  /** A number with more digits than the milliseconds of the year 9999 must have a finer unit. */
  private static final long MOST_MILLIS = 999_999_999_999_999L;

  /** These dates have no separators. None has ten digits, since current epoch seconds do. */
  private static final List<String> COMPACT_PATTERNS =
      List.of("yyyy", "yyyyMM", "yyyyMMdd", "yyyyMMddHHmm", "yyyyMMddHHmmss", "yyyyMMddHHmmssSSS");

  /** These are the least and greatest values of each field of those patterns, year first. */
  private static final int[][] FIELD_RANGES = {
    {1900, 2199}, {1, 12}, {1, 31}, {0, 23}, {0, 59}, {0, 59}
  };

  /** Today's milliseconds have thirteen digits, which no pattern has. */
  private static final long LEAST_PLAIN_MILLIS = 1_000_000_000_000L;

  private static final TimestampParser PARTIAL_ISO = DateFormat.parse("strict_date_optional_time");

  private final String description;

  EpochUnits(String description) {
    this.description = description;
  }

  /** Returns the format in which a number is most likely written, unless it is milliseconds. */
  public static Optional<String> likelyFormat(long number) {
    return Optional.ofNullable(compactPattern(number))
        .or(() -> Optional.of("epoch_second").filter(unused -> isLikelySeconds(number)));
  }

  /** Returns the words that end a message's list of the ways to write a time. */
  public String description() {
    return description;
  }

  /** Returns the microseconds in one unit of that number, or {@link #REFUSED}. */
  public int microsPerUnit(long number) {
    if (number >= LEAST_PLAIN_MILLIS && number < 10 * LEAST_PLAIN_MILLIS) {
      return PER_MILLI;
    } else if (number > MOST_MILLIS || number < -MOST_MILLIS || compactPattern(number) != null) {
      return REFUSED;
    } else if (this == MILLIS) {
      return isLikelySeconds(number) ? REFUSED : PER_MILLI;
    }
    return Math.abs(number) <= MOST_SECONDS ? PER_SECOND : PER_MILLI;
  }

  /** Also takes what Elasticsearch's default format adds to ISO 8601, such as {@code 2026-03}. */
  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    if (!EpochNumber.MILLIS.parse(bytes, start, end, out)) {
      return PARTIAL_ISO.parse(bytes, start, end, out);
    }
    int unit = microsPerUnit(out.micros() / PER_MILLI);
    return unit == PER_MILLI
        || (unit == PER_SECOND && EpochNumber.SECONDS.parse(bytes, start, end, out));
  }

  private static boolean isLikelySeconds(long number) {
    return Math.abs(number) >= LEAST_SECONDS && Math.abs(number) <= MOST_SECONDS;
  }

  private static @Nullable String compactPattern(long number) {
    int digits = number <= 0 ? 0 : (int) Math.log10((double) number) + 1;
    for (String pattern : COMPACT_PATTERNS) {
      if (pattern.length() == digits && hasDateFields(Long.toString(number))) {
        return pattern;
      }
    }
    return null;
  }

  private static boolean hasDateFields(String digits) {
    for (int field = 0, start = 0;
        field < FIELD_RANGES.length && start < digits.length();
        field++) {
      int end = start + (field == 0 ? 4 : 2);
      int value = end > digits.length() ? -1 : Integer.parseInt(digits, start, end, 10);
      if (value < FIELD_RANGES[field][0] || value > FIELD_RANGES[field][1]) {
        return false;
      }
      start = end;
    }
    return true;
  }
}
