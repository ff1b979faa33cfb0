package io.esqlfed.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** Checks the byte-level parsers against java.time and BigDecimal. */
class DateFormatPropertiesTest {
  private static final String EDITS = "0123456789-+:., TZz/aM";

  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
        "yyyy-MM-dd",
        "yyyyMMddHHmmss",
        "yyyy-MM-dd HH:mm:ss[.SSS]",
        "dd/MMM/yyyy:HH:mm:ss Z",
        "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",
        "uuuu-MM-dd['T'HH:mm[:ss[,SS]][X]]",
        "d.M.yyyy[ H:mm]",
        "MMM d, yyyy 'at' HH:mmxxx");
  }

  @Provide
  Arbitrary<OffsetDateTime> times() {
    return Combinators.combine(
            Arbitraries.longs().between(-62_000_000_000L, 253_000_000_000L),
            Arbitraries.integers().between(0, 999_999_999),
            Arbitraries.integers().between(-72, 72))
        .as(
            (second, nano, quarters) ->
                Instant.ofEpochSecond(second, nano)
                    .atOffset(ZoneOffset.ofTotalSeconds(quarters * 900)));
  }

  @Property(seed = "1", tries = 500)
  void aLayoutReadsWhatItsPatternWrites(
      @ForAll("patterns") String pattern, @ForAll("times") OffsetDateTime time) {
    String text = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);

    assertThat(ParsedText.of(PatternLayouts.of(pattern).orElseThrow(), text))
        .isPresent()
        .isEqualTo(ParsedText.of(DatePattern.compile(pattern), text));
  }

  @Property(seed = "2", tries = 300)
  void aLayoutChangesNoResultOnDamagedText(
      @ForAll("patterns") String pattern,
      @ForAll("times") OffsetDateTime time,
      @ForAll Random random) {
    String text = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
    TimestampParser withLayout = DateFormat.parse(pattern);
    TimestampParser plain = DatePattern.compile(pattern);

    for (int at = 0; at < text.length(); at++) {
      String head = text.substring(0, at);
      char edit = EDITS.charAt(random.nextInt(EDITS.length()));
      String tail = text.substring(at + 1);
      for (String damaged :
          List.of(head, head + tail, head + edit + tail, head + edit + text.substring(at))) {
        assertThat(ParsedText.of(withLayout, damaged))
            .as(damaged)
            .isEqualTo(ParsedText.of(plain, damaged));
      }
    }
  }

  @Property(seed = "3", tries = 500)
  void builtInNamesReadWhatJavaTimeWrites(@ForAll("times") OffsetDateTime time) {
    Map.of(
            "strict_date_optional_time", "uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX",
            "date_time", "u-M-d'T'H:m:s.SSSSSSSSSX",
            "basic_ordinal_date_time", "uuuuDDD'T'HHmmss.SSSSSSSSSXX",
            "strict_week_date_time", "YYYY-'W'ww-e'T'HH:mm:ss.SSSSSSSSSXXX")
        .forEach(
            (name, pattern) -> {
              String text = DateTimeFormatter.ofPattern(pattern, Locale.UK).format(time);
              assertThat(ParsedText.of(DateFormat.parse(name), text))
                  .as(text)
                  .contains(ParsedText.at(time.toInstant(), ParsedTimestamp.Precision.ZONED_TIME));
            });
  }

  @Property(seed = "4", tries = 1000)
  void epochNumbersRoundDownToTheMicrosecond(
      @ForAll @LongRange(min = -100_000_000_000L, max = 100_000_000_000L) long digits,
      @ForAll @IntRange(max = 14) int scale) {
    BigDecimal seconds = BigDecimal.valueOf(digits, scale);
    BigDecimal exact = seconds.movePointRight(6);
    BigDecimal micros = exact.setScale(0, RoundingMode.FLOOR);
    var expected =
        new ParsedText(
            Instant.EPOCH.plus(micros.longValueExact(), ChronoUnit.MICROS),
            micros.compareTo(exact) != 0,
            ParsedTimestamp.Precision.ZONED_TIME);

    assertThat(ParsedText.of(EpochNumber.SECONDS, seconds.toString())).contains(expected);
    assertThat(ParsedText.of(EpochNumber.MILLIS, seconds.movePointRight(3).toPlainString()))
        .contains(expected);
  }
}
