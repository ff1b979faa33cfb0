package io.esqlfed.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnZone;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.time.LocalTimes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
  private static final String NUMBER = "[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,9})?";
  private static final String CODE = "([-+]?0\\d|\\+\\d{7}).*";

  @Property(seed = "21", tries = 6000)
  void numbersReadAsBigDecimalReadsThem(@ForAll long seed) {
    String text = numberLike(new Random(seed));
    Assume.that(!text.endsWith("-"));
    BigDecimal exact = text.matches(NUMBER) ? new BigDecimal(text) : null;
    Long exactLong = exact == null ? null : exactly(exact::longValueExact);
    Double real = exact == null ? null : Double.valueOf(text);
    if (real != null && (real.isInfinite() || (real == 0 && exact.signum() != 0))) {
      real = null;
    }
    boolean isCode = text.matches(CODE);
    boolean isChanged = real != null && !text.matches(".*[eE].*") && !keeps(real, exact);

    assertThat(declared(DataTypes.LongType, text)).as(text).isEqualTo(exactLong);
    assertThat(inferred(DataTypes.LongType, text))
        .as(text)
        .isEqualTo(isCode || !text.matches("[-+]?\\d+") ? null : exactLong);
    assertThat(declared(DataTypes.IntegerType, text))
        .as(text)
        .isEqualTo(exact == null ? null : exactly(() -> (long) exact.intValueExact()));
    assertThat(declared(DataTypes.DoubleType, text)).as(text).isEqualTo(real);
    assertThat(inferred(DataTypes.DoubleType, text))
        .as(text)
        .isEqualTo(isCode || isChanged ? null : real);
    for (int precision : new int[] {9, 25}) {
      BigDecimal scaled =
          exact == null || Math.abs(exact.scale()) > 1000
              ? null
              : exactly(() -> exact.setScale(3, RoundingMode.UNNECESSARY));
      if (exact == null || Math.abs(exact.scale()) <= 1000) {
        assertThat(declared(DataTypes.createDecimalType(precision, 3), text))
            .as(text)
            .isEqualTo(scaled == null || scaled.precision() > precision ? null : scaled);
      }
    }
  }

  /** Applies the rule for an inferred double, in exact arithmetic. */
  private static boolean keeps(double real, BigDecimal exact) {
    BigDecimal written = exact.stripTrailingZeros();
    boolean isSloppyPrint =
        written.precision() <= 17
            && written.scale() >= 9
            && new BigDecimal(real, new MathContext(15, RoundingMode.HALF_EVEN)).doubleValue()
                != real;
    BigDecimal error = new BigDecimal(real).subtract(written).abs();
    return Math.abs(real) < 0x1p53
        && (isSloppyPrint || error.add(error).compareTo(written.ulp()) <= 0);
  }

  @Property(seed = "23", tries = 6000)
  void aPrintedDoubleIsInferredAsThatDouble(@ForAll long seed) {
    var random = new Random(seed);
    double value = (random.nextDouble() - 0.5) * Math.pow(10, random.nextInt(22) - 7);
    var exact = new BigDecimal(value);
    for (String text :
        List.of(
            Double.toString(value),
            exact.round(new MathContext(17)).toPlainString(),
            exact.round(new MathContext(18)).toPlainString(),
            String.format(Locale.ROOT, "%.18e", exact))) {
      assertThat(inferred(DataTypes.DoubleType, text)).as(text).isEqualTo(value);
    }
  }

  @Property(seed = "24", tries = 300)
  void localTimesBecomeTheSameInstantsAsInJavaTime(@ForAll long seed) {
    var random = new Random(seed);
    ZoneId zone =
        ZoneId.of(
            List.of("America/New_York", "Australia/Lord_Howe", "Europe/Dublin", "+05:30")
                .get(random.nextInt(4)));
    ZoneOffsetTransition change =
        zone.getRules().nextTransition(Instant.ofEpochSecond(random.nextInt()));
    long around = change == null ? 0 : change.getDateTimeBefore().toEpochSecond(ZoneOffset.UTC);
    var times = new LocalTimes(zone);
    for (int i = 0; i < 40; i++) {
      long second = around + 900L * (random.nextInt(17) - 8) - random.nextInt(2);
      long expected =
          LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
      assertThat(times.toInstant(second * 1_000_000 + 7)).isEqualTo(expected * 1_000_000 + 7);
    }
  }

  @Property(seed = "22", tries = 6000)
  void isoTimesReadAsJavaTimeReadsThem(@ForAll long seed) {
    var random = new Random(seed);
    char[] text =
        "%04d-%02d-%02dT%02d:%02d:%02d%s%s"
            .formatted(
                random.nextInt(10_000),
                random.nextInt(14),
                random.nextInt(33),
                random.nextInt(25),
                random.nextInt(61),
                random.nextInt(61),
                random.nextBoolean() ? "" : "." + random.nextInt(1_000_000_000),
                random.nextBoolean()
                    ? "Z"
                    : "%+03d:%02d".formatted(random.nextInt(40) - 20, random.nextInt(61)))
            .toCharArray();
    if (random.nextInt(4) == 0) {
      text[random.nextInt(19)] = "/:x9".charAt(random.nextInt(4));
    }
    Long expected;
    try {
      Instant instant =
          OffsetDateTime.parse(new String(text), DateTimeFormatter.ISO_OFFSET_DATE_TIME)
              .toInstant();
      expected = instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
    } catch (DateTimeParseException e) {
      expected = null;
    }
    assertThat(declared(DataTypes.TimestampType, new String(text)))
        .as(new String(text))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "-9223372036854775808, long, true",
    "9223372036854775808, long, false",
    "-128, byte, true",
    "128, byte, false",
    "0.1, float, true",
    "16777216, float, true",
    "16777217, float, false",
    "1e39, float, false",
    "inf, double, true",
    "1e999999999, long, false",
    "tRuE, boolean, true",
    "yes, boolean, false",
    "2026-03-01T00:00, date, true",
    "2026-03-01T00:01, date, false",
    "20260301, date, false",
    "1772359200123, timestamp, true",
    "2026-03-01T00:00:00.0000001, timestamp, true",
    "2026-03-01T00:00+02:00, timestamp_ntz, false"
  })
  void aDeclaredTypeTakesWhatFitsExactly(String text, String type, boolean fits) {
    assertThat(declared(StructType.fromDDL("v " + type).fields()[0].dataType(), text) != null)
        .isEqualTo(fits);
  }

  @ParameterizedTest
  @CsvSource({
    "10.0.0.255, true",
    "10.0.0.256, false",
    "10.0.0, false",
    "010.0.0.1, false",
    "localhost, false",
    "::, true",
    "::1, true",
    "1::, true",
    "1:2:3:4:5:6:7:8, true",
    "1:2:3:4:5:6:7, false",
    "1::2::3, false",
    ":1, false",
    "1:, false",
    ":::, false",
    "::ffff:10.0.0.1, true",
    "12345::, false",
    "1:2:3:4::5:6:7:8, false"
  })
  void anIpIsALiteral(String text, boolean fits) {
    assertThat(
            parse(DataTypes.StringType, Column.Origin.DECLARED, Column.Constraint.IP, text) != null)
        .isEqualTo(fits);
  }

  @Test
  void unsignedLongsAndNanosecondDatesKeepToTheirRanges() {
    Function<String, Object> unsigned =
        text ->
            parse(
                DataTypes.createDecimalType(20, 0),
                Column.Origin.DECLARED,
                Column.Constraint.UNSIGNED_LONG,
                text);
    Function<String, Object> nanos =
        text ->
            parse(
                DataTypes.TimestampType,
                Column.Origin.DECLARED,
                Column.Constraint.DATE_NANOS,
                text);
    assertThat(Stream.of("18446744073709551615", "18446744073709551616", "-1").map(unsigned))
        .containsExactly(new BigDecimal("18446744073709551615"), null, null);
    assertThat(Stream.of("1970-01-02", "1969-12-31", "2263-01-01").map(nanos))
        .containsExactly(ChronoUnit.DAYS.getDuration().toMillis() * 1000, null, null);
  }

  private static String numberLike(Random random) {
    Supplier<String> digits =
        () ->
            random
                .ints(random.nextInt(random.nextBoolean() ? 5 : 21), 0, 12)
                .mapToObj(digit -> "" + (digit > 9 ? 0 : digit))
                .collect(Collectors.joining());
    var text =
        new StringBuilder(List.of("", "", "-", "+").get(random.nextInt(4))).append(digits.get());
    text.append(random.nextBoolean() ? "" : "." + digits.get());
    text.append(
        random.nextInt(5) > 0 ? "" : "e" + (random.nextInt(700) - 350) / (1 + random.nextInt(40)));
    if (random.nextInt(8) == 0) {
      text.insert(random.nextInt(text.length() + 1), "/:.-é".charAt(random.nextInt(5)));
    }
    return text.toString();
  }

  private static <T> T exactly(Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (ArithmeticException e) {
      return null;
    }
  }

  private static Object declared(DataType type, String text) {
    return parse(type, Column.Origin.DECLARED, Column.Constraint.NONE, text);
  }

  private static Object inferred(DataType type, String text) {
    return parse(type, Column.Origin.INFERRED, Column.Constraint.NONE, text);
  }

  /** Parses the text both alone and between digits. The two code paths must give one result. */
  private static Object parse(
      DataType type, Column.Origin origin, Column.Constraint constraint, String text) {
    ValueParser parser =
        ValueParser.of(
            new Column(
                ColumnPath.of("v"),
                ColumnPath.of("v"),
                List.of(),
                type,
                origin,
                constraint,
                null,
                Map.of(),
                true,
                ColumnZone.UTC),
            null,
            ValueFormat.STANDARD);
    Vector out = Vector.of(type);
    out.reserve(2);
    byte[] alone = text.getBytes(UTF_8);
    byte[] amid = ("7" + text + "7.".repeat(20)).getBytes(UTF_8);
    Object value = parser.parse(alone, 0, alone.length, out, 0) ? out.value(0) : null;
    assertThat(parser.parse(amid, 1, 1 + alone.length, out, 1) ? out.value(1) : null)
        .as(text)
        .isEqualTo(value);
    return value;
  }
}
