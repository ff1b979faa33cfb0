package io.esqlfed.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.time.ParsedTimestamp.Precision;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses any java.time pattern. It refuses text with a field that the result would lose. */
final class DatePattern implements TimestampParser {
  /** This locale has English names and ISO weeks, which start on Monday and need four days. */
  private static final Locale ENGLISH = Locale.forLanguageTag("en-u-fw-mon-rg-gbzzzz");

  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2021, 11, 23, 14, 35, 46, 0, ZoneId.of("America/New_York"));

  private static final TemporalField WEEK_YEAR = WeekFields.ISO.weekBasedYear();
  private static final TemporalField WEEK = WeekFields.ISO.weekOfWeekBasedYear();
  private static final List<TemporalField> FIELDS =
      Stream.<TemporalField>concat(
              Stream.of(ChronoField.values()),
              Stream.of(IsoFields.QUARTER_OF_YEAR, WEEK_YEAR, WEEK, WeekFields.ISO.weekOfMonth()))
          .toList();

  private static final List<DateTimeFormatter> ZONE_NAMES =
      Stream.of("z", "zzzz", "VV").map(name -> DateTimeFormatter.ofPattern(name, ENGLISH)).toList();

  /** Each of these names several zones that are in wide use, and java.time would pick one. */
  private static final Pattern AMBIGUOUS_ZONE = Pattern.compile("(?i)\\b(?:BST|GST|IST)\\b");

  /** Unlike the formatter itself, this view of it reports a mismatch without throwing. */
  private final Format format;

  private final boolean namesZone;

  private DatePattern(Format format, boolean namesZone) {
    this.format = format;
    this.namesZone = namesZone;
  }

  static DatePattern compile(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    DateTimeFormatter formatter;
    String sample;
    try {
      formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(letters.contains("G") ? pattern : withPlainYear(pattern))
              .toFormatter(ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      sample = formatter.format(SAMPLE);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new EsqlfedException(
          "'%s' is neither a built-in date format nor a java.time pattern (%s)"
              .formatted(pattern, e.getMessage()),
          e);
    }
    var compiled = new DatePattern(formatter.toFormat(), letters.contains("z"));
    if (!compiled.parse(sample, new ParsedTimestamp())) {
      throw new EsqlfedException(
          "the date pattern '%s' does not determine a date or a time: %s"
              .formatted(pattern, advice(letters)));
    }
    return compiled;
  }

  /** Strict java.time reads {@code y} as a year of an era, and resolves nothing without the era. */
  private static String withPlainYear(String pattern) {
    var result = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      quoted ^= c == '\'';
      result.append(c == 'y' && !quoted ? 'u' : c);
    }
    return result.toString();
  }

  private static String advice(String letters) {
    if (letters.matches(".*[hK].*") && !letters.contains("a")) {
      return "h counts 12 hours and needs a (AM or PM); H counts 24";
    }
    if (letters.contains("Y") && !letters.contains("w")) {
      return "Y is the year of a week date; y is the plain year";
    }
    if (letters.contains("m") && !letters.matches(".*[HhKk].*")) {
      return "m is the minute and needs an hour; M is the month";
    }
    return "a day needs its month and year, and a second its minute and hour";
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, ParsedTimestamp out) {
    return parse(new String(bytes, start, end - start, UTF_8), out);
  }

  private boolean parse(String text, ParsedTimestamp out) {
    var position = new ParsePosition(0);
    var parsed = (TemporalAccessor) format.parseObject(text, position);
    if (parsed == null
        || position.getIndex() < text.length()
        || (namesZone && AMBIGUOUS_ZONE.matcher(text).find())) {
      return false;
    }
    try {
      return resolve(parsed, text, out);
    } catch (DateTimeException | ArithmeticException outOfRange) {
      return false;
    }
  }

  private boolean resolve(TemporalAccessor parsed, String text, ParsedTimestamp out) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null && FIELDS.stream().anyMatch(f -> f.isTimeBased() && parsed.isSupported(f))) {
      return false;
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date == null) {
      date = firstDayOfPeriod(parsed, time != null);
    }
    if (date == null) {
      return false;
    }
    LocalDateTime local = time == null ? date.atStartOfDay() : date.atTime(time);
    ZoneId zone = parsed.query(TemporalQueries.zone());
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    if (offset == null) {
      offset = zone == null ? ZoneOffset.UTC : offsetIn(zone, local, text);
    }
    if (offset == null) {
      return false;
    }
    int nanos = local.get(ChronoField.NANO_OF_SECOND);
    long micros =
        Math.addExact(Math.multiplyExact(local.toEpochSecond(offset), 1_000_000L), nanos / 1000);
    Precision unzoned = time == null ? Precision.DATE : Precision.LOCAL_TIME;
    out.set(micros, nanos % 1000 != 0, zone == null ? unzoned : Precision.ZONED_TIME);
    return true;
  }

  /** Returns the first day of a year, quarter, month or week, or 1970-01-01 for a bare time. */
  private static @Nullable LocalDate firstDayOfPeriod(TemporalAccessor parsed, boolean hasTime) {
    Set<TemporalField> present =
        FIELDS.stream()
            .filter(field -> field.isDateBased() && parsed.isSupported(field))
            .collect(Collectors.toSet());
    if (present.isEmpty()) {
      return hasTime ? LocalDate.EPOCH : null;
    }
    if (present.contains(WEEK_YEAR) && Set.of(WEEK_YEAR, WEEK).containsAll(present)) {
      int week = present.contains(WEEK) ? parsed.get(WEEK) : 1;
      long day = EpochDays.ofWeekDate(parsed.get(WEEK_YEAR), week, 1);
      return day == EpochDays.NO_SUCH_DAY ? null : LocalDate.ofEpochDay(day);
    }
    if (!present.remove(ChronoField.YEAR)) {
      return null;
    }
    LocalDate first = LocalDate.of(parsed.get(ChronoField.YEAR), 1, 1);
    // Text that holds a month also reports its quarter.
    if (present.remove(IsoFields.QUARTER_OF_YEAR) && !present.contains(ChronoField.MONTH_OF_YEAR)) {
      first = first.with(IsoFields.QUARTER_OF_YEAR, parsed.getLong(IsoFields.QUARTER_OF_YEAR));
    } else if (present.remove(ChronoField.MONTH_OF_YEAR)) {
      first = first.withMonth(parsed.get(ChronoField.MONTH_OF_YEAR));
    }
    return present.isEmpty() ? first : null;
  }

  /**
   * Returns null for a time that the zone's clocks skipped. java.time reads both EST and EDT as New
   * York, so a named zone must also have that exact name at that time.
   */
  private @Nullable ZoneOffset offsetIn(ZoneId zone, LocalDateTime local, String text) {
    for (ZoneOffset offset : zone.getRules().getValidOffsets(local)) {
      if (!namesZone
          || zone.getRules().isFixedOffset()
          || namesZoneOf(ZonedDateTime.ofStrict(local, offset, zone), text)) {
        return offset;
      }
    }
    return null;
  }

  private static boolean namesZoneOf(ZonedDateTime time, String text) {
    String lowerCase = text.toLowerCase(Locale.ROOT);
    return ZONE_NAMES.stream()
        .anyMatch(name -> lowerCase.contains(name.format(time).toLowerCase(Locale.ROOT)));
  }
}
