package io.esqlfed.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.setting.Format;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResourceTest {
  @Test
  void splitsAtCommasOutsideBracesAndBrackets() {
    assertThat(Resource.parse("a/{b,c}.csv, d[,]e,f,").patterns())
        .containsExactly("a/{b,c}.csv", "d[,]e", "f");
  }

  @Test
  void anEmptyResourceIsRefused() {
    assertThatThrownBy(() -> Resource.parse(" , ")).hasMessageContaining("empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x{a,b.csv", "s3://logs-*/a.csv"})
  void patternsCanBeCheckedWithoutStorage(String malformed) {
    assertThatThrownBy(Resource.parse("a.csv," + malformed)::checkPatterns)
        .hasMessageContaining(malformed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          d/**/*.CSV.gz        | csv
          *.{json,jsonl}{,.zst}| ndjson
          a.parq,b/*.parquet   | parquet
          draft [1.tsv         | tsv
          *.{csv,tsv}          |
          a.csv,d/             |
          *.csv*               |
          *.gz                 |
          """)
  void impliesAFormatOnlyWhenEveryEndingDoes(String text, String format) {
    assertThat(Resource.parse(text).impliedFormat().map(Format::label))
        .isEqualTo(Optional.ofNullable(format));
  }
}
