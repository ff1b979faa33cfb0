package io.esqlfed.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTypeTest {
  @ParameterizedTest
  @CsvSource({
    "03 12 0 -5 2147483647, int",
    "1 2147483648, bigint",
    "-9223372036854775808, bigint",
    "9223372036854775808, string",
    "2026-03-01 2024-02-29, date",
    "2026-02-30, string",
    "2026-3-1, string",
    "true FALSE, boolean",
    "1.5 2.0 1.0E10, double",
    "1.5 2 0.0001, double",
    "1.1 1.10, string",
    "1 1.0, string",
    "1.5 9007199254740993, string",
    "0.0 -0.0, string",
    "007 7, string",
    "+1, string",
    "1e3, string",
    "9 NULL null, int",
    "2026-03-01 Null, date",
    "a NULL, string",
    "NULL, string",
    "NaN, string",
    "٣, string"
  })
  void aKeyTakesTheFirstTypeThatLosesNothing(String values, String type) {
    assertThat(KeyType.of(List.of(values.split(" "))).dataType().simpleString()).isEqualTo(type);
  }

  @Test
  void aKeyWithNoValueIsText() {
    assertThat(KeyType.of(List.of())).isEqualTo(KeyType.STRING);
    assertThat(KeyType.of(List.of("", "1"))).isEqualTo(KeyType.STRING);
  }
}
