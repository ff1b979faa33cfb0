package io.esqlfed.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.filter.ValueRange;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionSpecTest {
  private static final String PARTS = "year(t), month(t), day(t), hour(t)";

  @Test
  void readsEveryKindOfEntry() {
    var spec =
        PartitionSpec.parse(
            "Y = YEAR(@ts, Epoch_Second), month(@ts,epoch_second), lag(@ts, 15m), lead(@ts, 1h),"
                + " aws-region=`geo.re``gion`, site, identity(shop)");

    assertThat(spec.keys()).containsExactly("Y", "month", "aws-region", "site", "shop");
    assertThat(spec.bindings())
        .extracting(Binding::column)
        .containsExactly("@ts", "geo.re`gion", "site", "shop");
    assertThat(spec.bindings().get(0))
        .isEqualTo(
            new Binding(
                "@ts",
                Map.of(Transform.YEAR, "Y", Transform.MONTH, "month"),
                TimeUnit.SECONDS,
                Duration.ofMinutes(15),
                Duration.ofHours(1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          week(t)                         | week is not one of
          year(a.b)                       | backticks
          year(t                          | needs )
          year(t),                        | needs a name
          year(t, seconds)                | unit seconds
          year(t, epoch_second), month(t) | two units
          year(t), year(u)                | year is bound twice
          identity(t, epoch_second)       | no unit
          lag(t, 1h)                      | no key is bound
          day(t), lag(t, -1h)             | duration
          day(t), k=lag(t, 1h)            | no key
          """)
  void aBadSpecSaysWhy(String text, String reason) {
    assertThatThrownBy(() -> PartitionSpec.parse(text))
        .hasMessageContainingAll("partition_spec", text, reason);
  }

  @ParameterizedTest
  @CsvSource({
    "2024, , , , 2024-01-01T00:00, 2025-01-01T00:00",
    "2024, 02, , , 2024-02-01T00:00, 2024-03-01T00:00",
    "2024, 12, 31, 23, 2024-12-31T23:00, 2025-01-01T00:00",
    "2024, , 5, 1, 2024-01-01T00:00, 2025-01-01T00:00",
    "2023, 2, 29, 1, 2023-02-01T00:00, 2023-03-01T00:00",
    ", , 2026-03-01, , 2026-03-01T00:00, 2026-03-02T00:00",
    ", , 2026-03-01, 07, 2026-03-01T07:00, 2026-03-01T08:00"
  })
  void thePartsFormOneInterval(
      String year, String month, String day, String hour, LocalDateTime start, LocalDateTime end) {
    assertThat(range(PARTS, DataTypes.TimestampType, year, month, day, hour))
        .isEqualTo(new ValueRange(micros(start), micros(end) - 1, true, true));
  }

  @Test
  void partsWithoutACompleteYearGiveNoInterval() {
    assertThat(range(PARTS, DataTypes.TimestampType, null, "3", "1", "0"))
        .isEqualTo(ValueRange.UNKNOWN);
    assertThat(range(PARTS, DataTypes.TimestampType, "26", "3", "1", "0"))
        .isEqualTo(ValueRange.UNKNOWN);
  }

  @Test
  void lagReachesBackAndLeadForward() {
    assertThat(
            range(
                "day(t, epoch_second), lag(t, 90s), lead(t, 1m)",
                DataTypes.LongType,
                null,
                null,
                "1970-01-02",
                null))
        .isEqualTo(new ValueRange(86_400L - 90, 2 * 86_400L + 59, true, true));
  }

  @Test
  void theIntervalIsInTheColumnsOwnUnit() {
    Function<DataType, ValueRange> lastDayOf1969 =
        type -> range("day(t)", type, null, null, "1969-12-31", null);

    assertThat(lastDayOf1969.apply(DataTypes.DateType))
        .isEqualTo(new ValueRange(-1L, -1L, true, true));
    assertThat(lastDayOf1969.apply(DataTypes.LongType))
        .isEqualTo(new ValueRange(-86_400_000L, -1L, true, true));
    assertThat(lastDayOf1969.apply(DataTypes.DoubleType))
        .isEqualTo(new ValueRange(-86_400_000.0, 0.0, true, true));
    assertThat(lastDayOf1969.apply(DataTypes.createDecimalType(20, 0)).min())
        .isEqualTo(BigDecimal.valueOf(-86_400_000));
    assertThat(lastDayOf1969.apply(DataTypes.StringType)).isEqualTo(ValueRange.UNKNOWN);
  }

  private static ValueRange range(String spec, DataType type, String... parts) {
    List<String> keys = List.of("year", "month", "day", "hour");
    return PartitionSpec.parse(spec)
        .bindings()
        .get(0)
        .range(type, key -> parts[keys.indexOf(key)], text -> null);
  }

  private static long micros(LocalDateTime time) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC));
  }
}
