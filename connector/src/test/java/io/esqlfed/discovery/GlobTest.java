package io.esqlfed.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.csv         | a.csv .csv             | a.CSV d/a.csv
          a?c           | abc a😀c               | ac a/c
          **/a          | a d/a d/e/a            | da
          d/**          | d/a d/e/a              | da
          a**b          | ab axb                 | a/b
          ***           | a                      | a/b
          [a-cx]        | b x                    | d -
          [^a][!b]      | ba                     | aa bb /a
          []-]          | ] -                    | a
          [*][[][{][,]  | *[{,                   | a[{,
          a{,.gz}       | a a.gz                 | a.g
          {d/*,**/x}    | d/a x e/f/x            | e/a
          {8..10}       | 8 9 10                 | 08 7 11
          {12..01}      | 01 09 12               | 1 00
          {-1..1}       | -1 0 1                 | 2
          {1..1024}     | 1024                   | 0
          {a..c}        | a..c                   | b
          a%20\\b       | a%20\\b                | a%20b
          """)
  void matchesAsTheManualSays(String pattern, String matched, String unmatched) {
    Glob glob = Glob.of(pattern);

    assertThat(matched.split(" ")).allMatch(path -> glob.matches(path, 0));
    assertThat(unmatched.split(" ")).noneMatch(path -> glob.matches(path, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x{a,b",
        "a}",
        "{a,{b,c}}",
        "[ab",
        "[]",
        "[z-a]",
        "{0..1024}",
        "{1..99999999999999999999}"
      })
  void aMalformedPatternIsShown(String pattern) {
    assertThatThrownBy(() -> Glob.of(pattern))
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContaining(pattern);
  }

  @Test
  void rangesCannotBlowUpAPattern() {
    assertThatThrownBy(() -> Glob.of("{1..1000}".repeat(1000)))
        .hasMessageContaining("expand to more than");
  }

  /** A backtracking matcher would take far too long on these patterns. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void neverBacktracks() {
    assertThat(Glob.of("*a".repeat(60) + "b").matches("a".repeat(2000), 0)).isFalse();
    assertThat(Glob.of("**/a/".repeat(40) + "b").matches("a/".repeat(500), 0)).isFalse();
    assertThat(Glob.of("{a,a}".repeat(80) + "b").matches("a".repeat(81), 0)).isFalse();
  }

  @Test
  void matchesRightWithMoreStatesThanItKeeps() {
    Glob glob = Glob.of("*a" + "?".repeat(14));
    var random = new Random(3);
    for (int i = 0; i < 300; i++) {
      String name = Long.toBinaryString(random.nextLong() | Long.MIN_VALUE).replace('1', 'a');

      assertThat(glob.matches(name, 0)).isEqualTo(name.charAt(name.length() - 15) == 'a');
    }
  }

  @Property(tries = 300, seed = "8")
  void exclusionsNameTheFirstPatternThatMatches(@ForAll Random random) {
    List<String> patterns =
        Stream.generate(() -> PlainGlob.anyPattern(random))
            .filter(pattern -> !pattern.isEmpty())
            .limit(random.nextInt(40))
            .toList();
    Exclusions exclusions = Exclusions.of(patterns);
    for (int i = 0; i < 12; i++) {
      String path = PlainGlob.anyPath(random);

      assertThat(exclusions.ruleFor(path, 0))
          .as("%s on %s", patterns, path)
          .isEqualTo(
              patterns.stream()
                  .filter(pattern -> PlainGlob.matches(pattern, path))
                  .findFirst()
                  .orElse(null));
    }
  }

  @Property(tries = 1500, seed = "7")
  void agreesWithThePlainMatcher(@ForAll Random random) {
    String pattern = PlainGlob.anyPattern(random);
    Glob glob = Glob.of(pattern);
    for (int i = 0; i < 12; i++) {
      String path = PlainGlob.anyPath(random);

      assertThat(glob.matches(path, 0))
          .as("%s on %s", pattern, path)
          .isEqualTo(PlainGlob.matches(pattern, path));
    }
  }
}
