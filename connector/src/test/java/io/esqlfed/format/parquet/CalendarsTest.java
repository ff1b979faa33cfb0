package io.esqlfed.format.parquet;

import static io.esqlfed.format.parquet.ParquetBuilder.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import io.esqlfed.time.ParsedTimestamp;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.TimeZone;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CalendarsTest {
  private static final long DAY = LocalDate.of(1000, 1, 1).toEpochDay();

  /** The Julian calendar is five days behind in that century. */
  private static final long JULIAN_DAY = DAY + 5;

  private static final String UTC = " org.apache.spark.timeZone=UTC";

  @ParameterizedTest
  @CsvSource({
    "writer.date.proleptic=false writer.time.zone=Asia/Tokyo, , , true, false, true",
    "writer.date.proleptic=true, , , false, false, true",
    "writer.date.proleptic=false, corrected, corrected, true, false, true",
    "writer.date.proleptic=true, legacy, exception, false, false, true",
    "org.apache.spark.version=3.5.1, legacy, exception, false, false, false",
    "org.apache.spark.version=3.0.1, exception, corrected, false, false, true",
    "org.apache.spark.version=2.4.8, corrected, corrected, true, true, true",
    "org.apache.spark.sql.parquet.row.metadata={}, , , true, true, true",
    "org.apache.spark.sql.parquet.row.metadata={}, corrected, , false, false, true",
    "other=x, , , false, false, false",
    "other=x, legacy, , true, true, false",
    "other=x, , LEGACY, false, false, true"
  })
  void theFooterDecidesTheCalendarAndElseTheSettingsDo(
      String keys, String datetime, String int96, boolean date, boolean micros, boolean old) {
    byte[] file =
        new ParquetBuilder(
                "required int32 d (DATE); required int64 t (TIMESTAMP(MICROS,true)); required int96 o;"
                    + " required int64 local (TIMESTAMP(MICROS,false));")
            .row(
                (int) stored(date),
                stored(micros) * ParsedTimestamp.MICROS_PER_DAY,
                int96(stored(old) * ParsedTimestamp.MICROS_PER_DAY),
                DAY * ParsedTimestamp.MICROS_PER_DAY)
            .build();
    var scan =
        new Scan(withKeys(file, keys + UTC))
            .set("datetime_rebase_mode", datetime)
            .set("int96_rebase_mode", int96)
            .where(new Predicate.Comparison(ColumnPath.of("d"), Operator.EQ, DAY));

    long midnight = DAY * ParsedTimestamp.MICROS_PER_DAY;
    assertThat(scan.rows()).containsExactly(List.of(DAY, midnight, midnight, midnight));
    assertThat(scan.aggregate(new Aggregate(Aggregate.Operation.MIN, 0)).orElseThrow())
        .containsExactly(DAY);
  }

  @Test
  @SuppressWarnings("JavaUtilDate") // Hive converts with these very classes.
  void hivesLegacyConversionIsUndoneInTheWritersZone() throws Exception {
    var hive2 = new SimpleDateFormat("yyyy-MM-dd HH:mm");
    hive2.setTimeZone(TimeZone.getTimeZone("Asia/Tokyo"));
    byte[] file =
        withKeys(
            column(
                "required int96 v",
                (Object) int96(hive2.parse("1000-01-01 03:00").getTime() * 1000)),
            "writer.date.proleptic=false writer.time.zone=Asia/Tokyo writer.zone.conversion.legacy=true");

    assertThat(new Scan(file).values())
        .containsExactly(
            LocalDateTime.of(1000, 1, 1, 3, 0).atZone(ZoneId.of("Asia/Tokyo")).toEpochSecond()
                * 1_000_000);
  }

  @ParameterizedTest
  @CsvSource({
    "int32 v (DATE), datetime_rebase_mode",
    "'int64 v (TIMESTAMP(MILLIS,true))', datetime_rebase_mode",
    "int96 v, int96_rebase_mode"
  })
  void anOldValueOfAHiveFileWithNoFlagIsAnErrorWhoseAdviceWorks(String field, String setting) {
    Object value =
        switch (field.substring(0, 5)) {
          case "int32" -> (Object) (int) JULIAN_DAY;
          case "int64" -> (Object) (JULIAN_DAY * 86_400_000);
          default -> int96(JULIAN_DAY * ParsedTimestamp.MICROS_PER_DAY);
        };
    byte[] file =
        ParquetBuilder.withFooter(
            withKeys(column("required " + field, value), UTC.strip()),
            footer -> footer.getSchema().get(0).setName("hive_schema"));
    String text = "'v': {'type': 'keyword'}";

    for (Scan scan : List.of(new Scan(file), new Scan(file).declaring(text))) {
      assertThatThrownBy(scan::rows)
          .hasMessageContainingAll(
              "`v`", "1000-01-06", setting + "=legacy", setting + "=corrected");
    }
    assertThat(new Scan(file).aggregate(new Aggregate(Aggregate.Operation.MIN, 0))).isEmpty();
    assertThat(new Scan(file).set(setting, "legacy").declaring(text).values().get(0))
        .asString()
        .startsWith("1000-01-01");
    assertThat(new Scan(file).set(setting, "corrected").declaring(text).values().get(0))
        .asString()
        .startsWith("1000-01-06");
  }

  @Test
  void exceptionRefusesAnOldDateInsideJsonAndTakesTheFirstGregorianDay() {
    int first = (int) LocalDate.of(1582, 10, 15).toEpochDay();
    byte[] file = column("repeated int32 v (DATE)", List.of(first), List.of(0, first - 1));
    var scan =
        new Scan(file)
            .declaring("'v': {'type': 'keyword'}")
            .set("datetime_rebase_mode", "exception")
            .set("error_mode", "null_field");

    assertThat(scan.values()).containsExactly("[\"1582-10-15\"]", null);
  }

  @Test
  void theStatisticsOfJulianTimestampsServeFrom1900On() {
    // The evening of the Julian 1000-02-29 and the next morning both fall on March 1.
    long leapDay = LocalDate.of(1000, 3, 6).toEpochDay() * 86_400_000;
    long evening = leapDay + 80_000_000;
    long morning = leapDay + 86_400_000;
    byte[] file =
        new ParquetBuilder("required int64 v (TIMESTAMP(MILLIS,true));")
            .withRowLimits(3, 3)
            .row(leapDay)
            .row(evening)
            .row(morning)
            .row(0L)
            .row(1L)
            .row(2L)
            .with(writer -> writer.withDictionaryEncoding(false))
            .build();
    long march = LocalDate.of(1000, 3, 1).toEpochDay() * ParsedTimestamp.MICROS_PER_DAY;
    var scan =
        new Scan(withKeys(file, UTC.strip()))
            .set("datetime_rebase_mode", "legacy")
            .where(
                new Predicate.Comparison(ColumnPath.of("v"), Operator.EQ, march + 80_000_000_000L));

    assertThat(scan.values()).containsExactly(march + 80_000_000_000L);
    assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(1);
  }

  private static long stored(boolean isJulian) {
    return isJulian ? JULIAN_DAY : DAY;
  }

  private static byte[] int96(long micros) {
    return ByteBuffer.allocate(12)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(Math.floorMod(micros, ParsedTimestamp.MICROS_PER_DAY) * 1000)
        .putInt((int) Math.floorDiv(micros, ParsedTimestamp.MICROS_PER_DAY) + 2_440_588)
        .array();
  }

  /** Sets footer metadata from pairs such as {@code a=1 b=2}. */
  private static byte[] withKeys(byte[] file, String keys) {
    return ParquetBuilder.withFooter(
        file,
        footer -> {
          for (String pair : keys.split(" ", -1)) {
            String[] parts = pair.split("=", -1);
            footer.addToKey_value_metadata(new KeyValue(parts[0]).setValue(parts[1]));
          }
        });
  }
}
