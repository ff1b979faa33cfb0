package io.esqlfed.format.parquet;

import static io.esqlfed.format.parquet.ParquetBuilder.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TimesOfDayTest {
  private static final String MILLIS = "int32 v (TIME(MILLIS,true))";
  private static final String MICROS = "int64 v (TIME(MICROS,false))";
  private static final String NANOS = "int64 v (TIME(NANOS,false))";

  @Test
  void oneTimeIsOneValueInEveryUnit() {
    byte[][] files = {
      column("required " + MILLIS, 36_000_250),
      column("required " + MICROS, 36_000_250_000L),
      column("required " + NANOS, 36_000_250_000_000L)
    };

    assertThat(new Scan(files).values()).hasSize(3).containsOnly("10:00:00.25");
    assertThat(new Scan(files).inferredFrom(files[0]).values()).containsOnly("10:00:00.25");
    assertThat(new Scan(files).declaring("'v': {'type': 'long'}").values())
        .containsOnly(36_000_250_000L);
  }

  @Test
  void timesMergeInsideListsMapsAndStructs() {
    String fields =
        "repeated group l { required %1$s; } required group m (MAP) { repeated group e { required"
            + " %2$s; required %1$s; } }";
    byte[] first =
        new ParquetBuilder(fields.formatted(MILLIS, MILLIS.replace(" v ", " k ")))
            .row(List.of(List.of(1000)), List.of(List.of(List.of(2000, 3000))))
            .build();
    byte[] second =
        new ParquetBuilder(fields.formatted(MICROS, NANOS.replace(" v ", " k ")))
            .row(
                List.of(List.of(1_000_000L)), List.of(List.of(List.of(2_000_000_000L, 3_000_000L))))
            .build();

    assertThat(new Scan(first, second).rows())
        .map(Object::toString)
        .containsOnly("[[[[00:00:01]]], [[00:00:02, 00:00:03]]]");
  }

  @Test
  void aTimeIsNoNumberBesideNumbers() {
    assertThat(
            new Scan(column("required " + MILLIS, 1000), column("required int64 v", 1000L))
                .values())
        .containsExactly("00:00:01", "1000");
  }

  @ParameterizedTest
  @CsvSource({"3, 1000000", "6, 1000", "9, 1"})
  void filtersStatisticsAndFooterAggregatesAgreeWithTheRows(int digits, long unit) {
    var random = new Random(digits);
    // The times are seconds apart, with fractions of every length, so text could sort wrongly.
    long[] nanos =
        LongStream.generate(
                () -> {
                  long step = Math.max(unit, (long) Math.pow(10, random.nextInt(10)));
                  return 35_998_000_000_000L + random.nextLong(4_000_000_000L) / step * step;
                })
            .limit(400)
            .sorted()
            .toArray();
    var builder =
        new ParquetBuilder(
                "required " + (digits == 3 ? MILLIS : digits == 6 ? MICROS : NANOS) + ";")
            .withRowLimits(20, 100)
            .withBloomFilters();
    for (long time : nanos) {
      builder.row(digits == 3 ? (Object) (int) (time / unit) : (Object) (time / unit));
    }
    byte[] file = builder.build();

    for (Operator operator : List.of(Operator.EQ, Operator.LT, Operator.GT)) {
      long sought = nanos[150 + random.nextInt(100)];
      var scan =
          new Scan(file)
              .where(new Predicate.Comparison(ColumnPath.of("v"), operator, text(sought)));
      assertThat(scan.values())
          .isEqualTo(
              LongStream.of(nanos)
                  .filter(time -> operator.holds(Long.compare(time, sought)))
                  .mapToObj(time -> text(time).toString())
                  .toList());
      assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isPositive();
    }
    Optional<List<Object>> answer =
        new Scan(file)
            .aggregate(
                new Aggregate(Aggregate.Operation.MIN, 0),
                new Aggregate(Aggregate.Operation.MAX, 0));
    assertThat(answer.orElseThrow()).containsExactly(text(nanos[0]), text(nanos[nanos.length - 1]));
  }

  @Test
  void aTimeOutsideTheDayIsAValueError() {
    byte[] file = column("required " + MILLIS, 86_400_000, 86_400_001, -1);
    byte[] list = column("repeated " + MILLIS, List.of(0), List.of(-1));

    assertThatThrownBy(new Scan(file)::rows).hasMessageContainingAll("`v`", "row 2", "time of day");
    assertThat(new Scan(file).set("error_mode", "null_field").values())
        .containsExactly("24:00:00", null, null);
    assertThat(
            new Scan(list)
                .declaring("'v': {'type': 'keyword'}")
                .set("error_mode", "null_field")
                .values())
        .containsExactly("[\"00:00:00\"]", null);
  }

  @Test
  void aDeclaredLongDoesNotTruncateNanoseconds() {
    var scan = new Scan(column("required " + NANOS, 1L)).declaring("'v': {'type': 'long'}");

    assertThatThrownBy(scan::rows).hasMessageContainingAll("00:00:00.000000001", "declare keyword");
  }

  private static UTF8String text(long nanos) {
    return UTF8String.fromString(
        DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos)));
  }
}
