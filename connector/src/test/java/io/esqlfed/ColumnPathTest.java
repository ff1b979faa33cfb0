package io.esqlfed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnPathTest {
  @Test
  void quotedTextParsesBackToItsPath() {
    var random = new Random(3);
    Supplier<String> name =
        () ->
            random
                .ints(random.nextInt(4), 0, 3)
                .mapToObj(i -> "a.`".substring(i, i + 1))
                .collect(Collectors.joining());
    for (int round = 0; round < 5000; round++) {
      var path = new ColumnPath(Stream.generate(name).limit(1 + random.nextInt(3)).toList());

      assertThat(ColumnPath.parse(path.quoted())).as(path.quoted()).isEqualTo(path);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"`id`", "No.", ".hidden", "a..b", "it`s"})
  void anOddNameIsOneSegmentAsItIsWritten(String name) {
    assertThat(ColumnPath.parse(name)).isEqualTo(ColumnPath.of(name));
  }
}
