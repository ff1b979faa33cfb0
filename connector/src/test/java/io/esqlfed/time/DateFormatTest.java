package io.esqlfed.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.time.Instant;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          yyyy-MM-dd; 2024-02-29; 2024-02-29T00:00:00Z; DATE
          yyyy-MM-dd HH:mm:ss[.SSS]; 2026-03-01 10:00:00.250; 2026-03-01T10:00:00.250Z; LOCAL_TIME
          yyyy-MM-dd[ HH:mm]; 2026-03-01; 2026-03-01T00:00:00Z; DATE
          dd/MMM/yyyy:HH:mm:ss Z; 01/MAR/2026:10:00:00 -0530; 2026-03-01T15:30:00Z; ZONED_TIME
          EEEE, MMMM d, yyyy; sunday, march 1, 2026; 2026-03-01T00:00:00Z; DATE
          M/d/yy h:mm a; 3/1/26 12:05 am; 2026-03-01T00:05:00Z; LOCAL_TIME
          'day' yyyy-DDD; day 2026-060; 2026-03-01T00:00:00Z; DATE
          yyyy-MM-dd G; 2026-03-01 AD; 2026-03-01T00:00:00Z; DATE
          yyyy; 2026; 2026-01-01T00:00:00Z; DATE
          MMM yyyy; Mar 2026; 2026-03-01T00:00:00Z; DATE
          yyyy-QQQ; 2026-Q3; 2026-07-01T00:00:00Z; DATE
          YYYY-ww; 2021-01; 2021-01-04T00:00:00Z; DATE
          YYYY-ww-e; 2020-53-7; 2021-01-03T00:00:00Z; DATE
          HH:mm; 10:30; 1970-01-01T10:30:00Z; LOCAL_TIME
          yyyy-MM-dd HH:mm VV; 2026-07-01 12:00 Europe/Paris; 2026-07-01T10:00:00Z; ZONED_TIME
          yyyy-MM-dd HH:mm z; 2026-07-01 12:00 UTC; 2026-07-01T12:00:00Z; ZONED_TIME
          yyyy-MM-dd HH:mm z; 2026-11-01 01:30 EDT; 2026-11-01T05:30:00Z; ZONED_TIME
          yyyy-MM-dd HH:mm z; 2026-11-01 01:30 EST; 2026-11-01T06:30:00Z; ZONED_TIME
          dd/MM/yyyy||MM/dd/yyyy; 02/03/2026; 2026-03-02T00:00:00Z; DATE
          dd/MM/yyyy||MM/dd/yyyy; 02/13/2026; 2026-02-13T00:00:00Z; DATE
          date_optional_time||epoch_millis; 1772359200000; 2026-03-01T10:00:00Z; ZONED_TIME
          epoch_second; 1772359200.25; 2026-03-01T10:00:00.250Z; ZONED_TIME
          epoch_second; 1.7723592E9; 2026-03-01T10:00:00Z; ZONED_TIME
          epoch_millis; -1.5; 1969-12-31T23:59:59.998500Z; ZONED_TIME
          """)
  void readsWhatTheTextHolds(
      String format, String text, Instant expected, ParsedTimestamp.Precision kind) {
    assertThat(ParsedText.of(DateFormat.parse(format), text))
        .contains(ParsedText.at(expected, kind));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          date_optional_time, 2026-3, 2026-03-01T00:00:00Z
          date_optional_time, 2026-3-1T9+01, 2026-03-01T08:00:00Z
          strict_date_optional_time_nanos, 2026-03-01T09:08:07.123456000Z, 2026-03-01T09:08:07.123456Z
          date, 2026-3-1, 2026-03-01T00:00:00Z
          date_time, 2026-03-01T09:08:07.6+01:00, 2026-03-01T08:08:07.600Z
          date_time_no_millis, 2026-03-01T09:08:07Z, 2026-03-01T09:08:07Z
          date_hour, 2026-03-01T09, 2026-03-01T09:00:00Z
          date_hour_minute, 2026-03-01T09:08, 2026-03-01T09:08:00Z
          date_hour_minute_second, 2026-03-01T09:08:07, 2026-03-01T09:08:07Z
          date_hour_minute_second_millis, 2026-03-01T09:08:07.006, 2026-03-01T09:08:07.006Z
          date_hour_minute_second_fraction, 2026-03-01T09:08:07.00006, 2026-03-01T09:08:07.00006Z
          year, 2026, 2026-01-01T00:00:00Z
          year_month, 2026-03, 2026-03-01T00:00:00Z
          year_month_day, 2026-03-02, 2026-03-02T00:00:00Z
          ordinal_date, 2024-366, 2024-12-31T00:00:00Z
          ordinal_date_time, 2026-060T09:08:07.006Z, 2026-03-01T09:08:07.006Z
          ordinal_date_time_no_millis, 2026-060T09:08:07Z, 2026-03-01T09:08:07Z
          week_date, 2026-W09-7, 2026-03-01T00:00:00Z
          week_date_time, 2026-W09-7T09:08:07.006Z, 2026-03-01T09:08:07.006Z
          week_date_time_no_millis, 2026-W09-7T09:08:07Z, 2026-03-01T09:08:07Z
          weekyear, 2026, 2025-12-29T00:00:00Z
          weekyear_week, 2026-W09, 2026-02-23T00:00:00Z
          weekyear_week_day, 2026-W53-1, 2026-12-28T00:00:00Z
          time, 09:08:07.006Z, 1970-01-01T09:08:07.006Z
          time_no_millis, 09:08:07-0100, 1970-01-01T10:08:07Z
          t_time, T09:08:07.006Z, 1970-01-01T09:08:07.006Z
          t_time_no_millis, T09:08:07Z, 1970-01-01T09:08:07Z
          hour, 9, 1970-01-01T09:00:00Z
          hour_minute, 09:08, 1970-01-01T09:08:00Z
          hour_minute_second, 09:08:07, 1970-01-01T09:08:07Z
          hour_minute_second_millis, 09:08:07.006, 1970-01-01T09:08:07.006Z
          hour_minute_second_fraction, 09:08:07.6, 1970-01-01T09:08:07.600Z
          basic_date, 20260301, 2026-03-01T00:00:00Z
          basic_date_time, 20260301T090807.006+0100, 2026-03-01T08:08:07.006Z
          basic_date_time_no_millis, 20260301T090807Z, 2026-03-01T09:08:07Z
          basic_time, 090807.006Z, 1970-01-01T09:08:07.006Z
          basic_t_time_no_millis, T090807Z, 1970-01-01T09:08:07Z
          basic_ordinal_date, 2026060, 2026-03-01T00:00:00Z
          basic_ordinal_date_time, 2026060T090807.006Z, 2026-03-01T09:08:07.006Z
          strict_basic_week_date, 2026W097, 2026-03-01T00:00:00Z
          basic_week_date_time_no_millis, 2026W097T090807Z, 2026-03-01T09:08:07Z
          """)
  void knowsTheBuiltInNames(String name, String text, Instant expected) {
    assertThat(ParsedText.of(DateFormat.parse(name), text).map(ParsedText::instant))
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          yyyy-MM-dd, 2026-02-29
          yyyy-MM-dd, 2026-03-01x
          yyyy-MM, 2026-13
          yyyy-MM-dd, +999999999-01-01
          yyyy-MM-dd HH:mm, 2026-03-01 24:00
          yyyy-MM-dd[ hh:mm[ a]], 2026-03-01 09:30
          EEE yyyy-MM-dd, Mon 2026-03-01
          yyyy-MM-dd HH:mm VV, 2026-03-29 02:30 Europe/Paris
          yyyy-MM-dd HH:mm z, 2026-07-01 12:00 EST
          YYYY-ww, 2025-53
          strict_date, 2026-3-1
          strict_hour, 9
          basic_date, 2026031
          ordinal_date, 2026-366
          week_date, 2025-W53-1
          date_time, 2026-03-01T09:08:07.006+18:01
          date_time_no_millis, 2026-03-01T09:08:07.006Z
          epoch_millis, 1772359200123456789
          epoch_millis, 1.
          epoch_second, -
          epoch_second, 1e
          """)
  void refusesTextThatItCannotReadExactly(String format, String text) {
    assertThat(ParsedText.of(DateFormat.parse(format), text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          yyyy-MM-dd hh:mm, AM or PM
          YYYY-MM-dd, plain year
          yyyy-mm-dd, M is the month
          MM-dd, needs its month and year
          yyyy-MM-dd HH:ss, its minute
          epoch_milis, neither a built-in
          yyyy-MM-ddTHH, neither a built-in
          yyyy||, empty pattern
          """)
  void refusesAPatternThatWouldLoseOrInventAPart(String format, String advice) {
    assertThatThrownBy(() -> DateFormat.parse(format))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContainingAll(format, advice);
  }

  @Test
  void ignoresTheDefaultLocaleAndZone() {
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    try {
      assertThat(ParsedText.of(DateFormat.parse("d MMMM yyyy H"), "1 APRIL 2026 9"))
          .contains(
              ParsedText.at(
                  Instant.parse("2026-04-01T09:00:00Z"), ParsedTimestamp.Precision.LOCAL_TIME));
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }
}
