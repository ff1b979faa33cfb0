package io.esqlfed.dataset;

import io.esqlfed.EsqlfedException;
import io.esqlfed.time.DateFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins Spark's three options for dates and times into one {@code datetime_format}. */
final class SparkDatePatterns {
  /** Inference tries the patterns in this order, as Spark's does. */
  private static final List<Map.Entry<String, String>> TYPES_BY_OPTION =
      List.of(
          Map.entry("dateFormat", "date"),
          Map.entry("timestampNTZFormat", "timestamp_ntz"),
          Map.entry("timestampFormat", "timestamp"));

  private static final Pattern FRACTION = Pattern.compile("(?<=[.,])S{2,9}");

  private SparkDatePatterns() {}

  /** A type that has no pattern is read as ISO 8601. */
  static void translate(OptionTranslation to, String value) {
    problemOf(value)
        .ifPresent(
            problem -> {
              throw to.refusal("is not a usable pattern: " + problem);
            });
    List<String> given = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Map.Entry<String, String> option : TYPES_BY_OPTION) {
      String type = option.getValue() + ":";
      to.option(option.getKey())
          .filter(pattern -> problemOf(pattern).isEmpty())
          .ifPresentOrElse(
              pattern -> withShorterFractions(pattern).forEach(each -> given.add(type + each)),
              () -> others.add(type + "iso8601"));
    }
    given.addAll(others);
    to.set(Settings.DATETIME_FORMAT, String.join("||", given));
  }

  private static Optional<String> problemOf(String pattern) {
    try {
      DateFormat.parse(pattern);
      return Optional.empty();
    } catch (EsqlfedException e) {
      return Optional.of(String.valueOf(e.getMessage()));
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
}
