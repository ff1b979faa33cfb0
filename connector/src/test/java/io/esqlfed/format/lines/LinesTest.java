package io.esqlfed.format.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.format.TextFixture;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinesTest {
  private static TextFixture lines(byte[] content) {
    return new TextFixture("app.log", content).set("format", "text");
  }

  @Test
  void randomTextGivesTheLinesThatTheJdkFinds() {
    var random = new Random(7);
    List<String> pieces = List.of("a", "é", "\n", "\r", "\r\n", ",\"", "#", " ", "a longer piece");
    for (int round = 0; round < 500; round++) {
      String text =
          Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
              .limit(1 + random.nextInt(40))
              .collect(Collectors.joining());
      String mark = random.nextInt(4) == 0 ? "\ufeff" : "";
      TextFixture file =
          lines((mark + text).getBytes(UTF_8))
              .withSizes(1 + random.nextInt(30), 4 + random.nextInt(40));

      assertThat(file.values()).as(text).isEqualTo(text.lines().toList());
    }
  }

  @Test
  void otherBytesThanUtf8NeedAnEncoding() {
    byte[] latin = "one\ncafé\n".getBytes(ISO_8859_1);

    assertThatThrownBy(lines(latin)::rows).hasMessageContainingAll("line 2", "encoding=");
    assertThat(lines(latin).set("encoding", "latin1").withSizes(3, 8).values())
        .containsExactly("one", "café");
  }
}
