package io.esqlfed.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.EsqlfedException;
import io.esqlfed.time.DateFormat;
import io.esqlfed.time.ParsedTimestamp;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins Spark's three options for dates and times into one {@code datetime_format}. */
final class SparkDatePatterns {
  /** Every field of this has another value, so two patterns that read it alike agree. */
  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2001, 2, 3, 4, 5, 6, 0, ZoneOffset.UTC);

  private static final Pattern FRACTION = Pattern.compile("(?<=[.,])S{2,9}");

  private SparkDatePatterns() {}

  /** Spark reads a type that has no pattern as ISO 8601, and falls back to that for the others. */
  static void translate(OptionTranslation to, String value) {
    String sample;
    try {
      DateFormat.parse(value);
      sample = DateTimeFormatter.ofPattern(value, Locale.ENGLISH).format(SAMPLE);
    } catch (IllegalArgumentException e) {
      throw to.refusal("is not a usable pattern: " + e.getMessage());
    }
    List<String> patterns =
        Stream.of("timestampFormat", "timestampNTZFormat", "dateFormat")
            .flatMap(name -> to.option(name).stream())
            .filter(SparkDatePatterns::isValid)
            .toList();
    String joined =
        Stream.concat(
                patterns.stream().flatMap(SparkDatePatterns::withShorterFractions),
                Stream.of("iso8601"))
            .distinct()
            .collect(Collectors.joining("||"));
    to.set(Settings.DATETIME_FORMAT, joined);
    if (!readsAlike(sample, DateFormat.parse(value), DateFormat.parse(joined))) {
      throw to.refusal(
          "reads the same text as another of these options does, but as another time. Give each column its format in mappings");
    }
  }

  /** In Spark a fraction may have fewer digits than its pattern has letters. */
  private static Stream<String> withShorterFractions(String pattern) {
    Matcher fraction = FRACTION.matcher(pattern);
    return !fraction.find()
        ? Stream.of(pattern)
        : IntStream.iterate(fraction.group().length(), digits -> digits > 0, digits -> digits - 1)
            .mapToObj(digits -> FRACTION.matcher(pattern).replaceFirst("S".repeat(digits)));
  }

  /** An invalid pattern is reported when its own option is translated. */
  private static boolean isValid(String pattern) {
    try {
      DateFormat.parse(pattern);
      return true;
    } catch (EsqlfedException e) {
      return false;
    }
  }

  private static boolean readsAlike(String sample, DateFormat own, DateFormat all) {
    byte[] text = sample.getBytes(UTF_8);
    var alone = new ParsedTimestamp();
    var together = new ParsedTimestamp();
    return !own.parse(text, 0, text.length, alone)
        || (all.parse(text, 0, text.length, together) && together.micros() == alone.micros());
  }
}
