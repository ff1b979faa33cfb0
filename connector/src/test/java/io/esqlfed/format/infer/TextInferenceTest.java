package io.esqlfed.format.infer;

import static io.esqlfed.format.TextFixture.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.TextFixture;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.ValueFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextInferenceTest {
  /** Returns a one-column table with that delimiter. Ampersands separate the values. */
  private static TextFixture column(String delimiter, String values) {
    String cells =
        Arrays.stream(values.split("&", -1))
            .map(value -> '"' + value + "\"\n")
            .collect(Collectors.joining());
    return csv("v\n" + cells).set("delimiter", delimiter);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , | TRUE&false&null           | boolean       | [true, false, null]
          , | 0&-7&+5&9223372036854775807 | bigint      | [0, -7, 5, 9223372036854775807]
          , | 1&.5&1e3&NaN&-Infinity    | double        | [1.0, 0.5, 1000.0, NaN, -Infinity]
          , | 1.250&2.500               | double        | [1.25, 2.5]
          , | 2024-02-29&               | date          | [2024-02-29, null]
          , | 2026-03-01&2026-03-01 10:00 | timestamp_ntz | [2026-03-01T00:00, 2026-03-01T10:00]
          , | 2026-03-01&2026-03-01T10:00:00.000001000+0200 | timestamp | [2026-03-01T00:00, 2026-03-01T08:00:00.000001]
          , | 2,000,000&1,250           | bigint        | [2000000, 1250]
          , | 1,250.50&-3               | double        | [1250.5, -3.0]
          , | 1.250,50&1,5              | double        | [1250.5, 1.5]
          ; | 1,250&0,5                 | double        | [1.25, 0.5]
          ; | 1.250&2.000.000           | bigint        | [1250, 2000000]
          ; | 1.250&1.5                 | double        | [1.25, 1.5]
          , | 9.5&inf&-INF&Nan&+infinity | double       | [9.5, Infinity, -Infinity, NaN, Infinity]
          , | inf&nan                   | double        | [Infinity, NaN]
          , | 4&NA&n/a&#N/A&None&\\N    | bigint        | [4, null, null, null, null, null]
          , | 98765432109876.99&5       | decimal(18,2) | [98765432109876.99, 5.00]
          , | 1.0000000000000001&.5     | decimal(18,16) | [1.0000000000000001, 0.5000000000000000]
          ; | 98.765.432.109.876,99&1,5 | decimal(18,2) | [98765432109876.99, 1.50]
          , | 12345678901234567890.5&1e2 | decimal(38,1) | [12345678901234567890.5, 100.0]
          , | 0.30000000000000004&0.10000000000000001&1.000000000000000056e-01&0.30000000000000007 | double | [0.30000000000000004, 0.1, 0.1, 0.30000000000000004]
          , | 1 250,5&980,25&3          | double        | [1250.5, 980.25, 3.0]
          , | 5.25-&7.5&100-            | double        | [-5.25, 7.5, -100.0]
          ; | 1.250,50-&0,5             | double        | [-1250.5, 0.5]
          , | 2026-03-01 10:00:00 UTC&2026-03-01 10:00:00.000 -0800&2026-03-01 10:00 GMT+01:00 | timestamp | [2026-03-01T10:00, 2026-03-01T18:00, 2026-03-01T09:00]
          , | 31 Jan 2024&1-FEB-2024&March 14, 2026 | date | [2024-01-31, 2024-02-01, 2026-03-14]
          , | 31/Jan/2024:10:00:00 +0100&Feb 1, 2024 1:05 PM | timestamp | [2024-01-31T09:00, 2024-02-01T13:05]
          , | 2026/3/1&2026/12/31       | date          | [2026-03-01, 2026-12-31]
          , | 1.2.2026 9:05             | timestamp_ntz | [2026-02-01T09:05]
          , | 1/2/2026&31/12/2026       | date          | [2026-02-01, 2026-12-31]
          , | 1/2/2026 12:30 AM&12/31/2026 1:00:05 pm | timestamp_ntz | [2026-01-02T00:30, 2026-12-31T13:00:05]
          """)
  void valuesProveTheirType(String delimiter, String values, String type, String read) {
    TextFixture table = column(delimiter, values);
    assertThat(table.types()).containsExactly(type);
    assertThat(table.values()).hasToString(read);
    assertThat(table.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          , | 1&007                     |
          , | 01.5                      |
          , | +15550100                 |
          , | 9223372036854775808       |
          , | 0.5&9007199254740993      |
          , | 1e999                     |
          , | 1e-999                    |
          , | 12D&0x1F                  |
          , | INF&Nan                   |
          , | true&1                    |
          ; | 192.168.100.200           |
          , | 1.2.3                     |
          , | 2026-02-30                | datetime_format
          , | 2026-03-01T00:00:00.0000001 | date_nanos
          , | 1,250                     | decimal_separator
          , | 1,5                       | decimal_separator
          ; | 1.250                     | decimal_separator
          ; | 1,5&2.5                   | decimal_separator
          , | 01/02/2026                | datetime_format
          , | 31/12/2026&12/31/2026     | datetime_format
          , | 31/12/26                  | datetime_format
          , | 1 Mar 26                  | datetime_format
          , | 1990-&2005-               | decimal_separator
          ; | 612 345 678               | decimal_separator
          """)
  void valuesThatWouldLoseSomethingStayText(String delimiter, String values, String advice) {
    TextFixture table = column(delimiter, values);
    assertThat(table.values()).isEqualTo(List.of(values.split("&", -1)));
    assertThat(table.warnings())
        .hasSize(advice == null ? 0 : 1)
        .allMatch(warning -> warning.contains(advice));
  }

  @Test
  void aSetDecimalSeparatorMakesTheOtherOneAGroupingSeparator() {
    assertThat(column(";", "1.250&1,250").set("decimal_separator", ",").values())
        .containsExactly(1250.0, 1.25);
    assertThat(column(",", "1,250").set("decimal_separator", ".").values()).containsExactly(1250L);
  }

  @Test
  void onceTheSeparatorIsSetSpacesGroupToo() {
    assertThat(column(";", "1 250,5&2\u00a0000&3\u202f000").set("decimal_separator", ",").values())
        .containsExactly(1250.5, 2000.0, 3000.0);
  }

  @Test
  void pointsThatMayGroupStayTextBesideAColumnOfDecimalCommas() {
    TextFixture table = TextFixture.tsv("qty\tprice\n1.400\t20,25\n");
    assertThat(table.rows()).containsExactly(TextFixture.row("1.400", 20.25));
    assertThat(table.warnings()).singleElement().asString().contains("qty", "decimal_separator");
  }

  @Test
  void commasBesideAColumnOfDecimalPointsStayText() {
    assertThat(TextFixture.tsv("pair\tshare\n12,1\t0.5\n").rows())
        .containsExactly(TextFixture.row("12,1", 0.5));
    assertThat(TextFixture.tsv("sum\tshare\n1.012,1\t0.5\n").rows())
        .containsExactly(TextFixture.row(1012.1, 0.5));
  }

  @Test
  void aMissingValueMarkerIsTextAmongTextAndOnceNullValueIsSet() {
    assertThat(column(",", "NA&NO").values()).containsExactly("NA", "NO");
    assertThat(column(",", "NA&4&-").set("null_value", "-").values())
        .containsExactly("NA", "4", null);
    assertThat(column(",", "?&4&-").set("null_value", "[\"-\", \"?\"]").values())
        .containsExactly(null, 4L, null);
    assertThat(column(",", "[]&x").set("null_value", "[]").values()).containsExactly(null, "x");
  }

  @Test
  void aNearlyTypedColumnNamesTheValueThatKeptItText() {
    assertThat(column(",", "12 kg&" + "7&".repeat(40) + "n.a.").warnings())
        .singleElement()
        .asString()
        .contains("40 of its 42", "BIGINT", "\"12 kg\"", "a.csv, line 2");
    assertThat(TextFixture.json("{'n':1}\n{'n':2}\n{'n':3.5}\n{'n':'4'}").warnings())
        .singleElement()
        .asString()
        .contains("DOUBLE", "\"4\"", "line 4");
    assertThat(column(",", "7&x&".repeat(40)).warnings()).isEmpty();
  }

  @Test
  void jsonTakesPythonsWordsForDoubles() {
    assertThat(TextFixture.json("{'x':NaN}\n{'x':-Infinity}\n{'x':Infinity}").values())
        .containsExactly(Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    assertThatThrownBy(TextFixture.json("{'x':NaNa}")::rows).hasMessageContaining("invalid JSON");
  }

  @Test
  void regionalDatesInJsonStayTextWithAWarning() {
    TextFixture table = TextFixture.json("{'d':'31/12/2026'}");
    assertThat(table.values()).containsExactly("31/12/2026");
    assertThat(table.warnings()).singleElement().asString().contains("datetime_format");
  }

  @Test
  void aDeclaredNumberBetweenSemicolonsIsNotGuessedAt() {
    assertThat(column(";", "1.5&0.250&1234.500").declare("v double").values())
        .containsExactly(1.5, 0.25, 1234.5);
    assertThatThrownBy(column(";", "1.000").declare("v long")::rows)
        .hasMessageContainingAll("1.000", "decimal_separator");
    assertThat(column(";", "1.000").declare("v long").set("decimal_separator", ",").values())
        .containsExactly(1000L);
  }

  @Test
  void aDeclaredNumberBesideDecimalCommasIsNotGuessedAt() {
    assertThatThrownBy(TextFixture.tsv("b\tc\n1,5\t1.250\n").declare("b string, c double")::rows)
        .hasMessageContainingAll("1.250", "decimal_separator");
  }

  @Test
  void aZoneNameThatSeveralZonesHaveIsNotGuessedAt() {
    assertThat(
            column(",", "2026-07-01 10:00 BST")
                .set("datetime_format", "yyyy-MM-dd HH:mm z")
                .types())
        .containsExactly("string");
  }

  @Test
  void aFormatReplacesIsoAndNumbersAreTriedFirst() {
    assertThat(column(",", "01 Mar 2026").set("datetime_format", "dd MMM yyyy").types())
        .containsExactly("date");
    assertThat(column(",", "2026-03-01").set("datetime_format", "dd MMM yyyy").types())
        .containsExactly("string");
    assertThat(column(",", "20260301").set("datetime_format", "yyyyMMdd").types())
        .containsExactly("bigint");
  }

  @Test
  void filesShareTypeEvidenceOnlyWithTheSameDelimiter() {
    InferredType unproved = inferredType(",", "01/02/2026");
    assertThat(unproved.merge(inferredType(",", "31/01/2026")).valueFormats())
        .isEqualTo(Map.of(',', ValueFormat.DAY_FIRST));
    assertThat(unproved.merge(inferredType(";", "31/01/2026")).type())
        .isEqualTo(DataTypes.StringType);
    assertThat(inferredType(",", "1").merge(inferredType(";", "2,5")).type())
        .isEqualTo(DataTypes.DoubleType);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1|2.0",
        "1|007",
        "1.5|9007199254740993",
        "1.5|98765432109876.99",
        "98765432109876.99|0.125",
        "98765432109876.99|007",
        "2026-03-01|2026-03-01 00:00",
        "2026-03-01 10:00|2026-03-01T10:00Z",
        "true|1"
      })
  void pastTheSampleAColumnTakesOnlyWhatInferenceWouldHave(String sampled, String later) {
    assertThatThrownBy(column(",", sampled + "&" + later).set("schema_sample_size", 1)::rows)
        .hasMessageContaining(later);
  }

  private static InferredType inferredType(String delimiter, String values) {
    return column(delimiter, values).inspect().columns().get(0).inferredType();
  }
}
