package io.esqlfed.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/**
 * Reads a fuzzer's input as a text file. The input has a byte each for the split size, the buffer
 * size and the error mode, two bytes that each switch on a setting, and then the content.
 */
record FuzzedText(String fileName, List<String> settings) {
  private static final int CHOICES = 5;
  private static final List<String> ERROR_MODES =
      List.of("fail_fast", "skip_row", "null_field", "permissive");

  /** More splits would spend the fuzzer's time on opening them. */
  private static final int MOST_SPLITS = 16;

  /** Returns the texts under each setting, and one of them compressed. */
  List<byte[]> seeds(String... texts) throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (int setting = 0; setting <= settings.size(); setting++) {
      for (String text : texts) {
        seeds.add(seed(setting, text.getBytes(UTF_8)));
      }
    }
    var compressed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(compressed)) {
      gzip.write(texts[0].getBytes(UTF_8));
    }
    seeds.add(seed(0, compressed.toByteArray()));
    return seeds;
  }

  /** Checks that any failure is the connector's own, and that every way of reading agrees. */
  void check(byte[] input) {
    if (input.length <= CHOICES) {
      return;
    }
    int splitSize = input.length / MOST_SPLITS + 1 + Byte.toUnsignedInt(input[0]);
    int bufferSize = 4 + Byte.toUnsignedInt(input[1]);
    TextFixture table = table(input);
    Optional<List<List<Object>>> whole = outcome(table::rows);
    assertThat(outcome(table(input).withSizes(splitSize, bufferSize)::rows))
        .as("the rows in small splits and buffers")
        .isEqualTo(whole);
    if (whole.isPresent()) {
      assertThat(table.select().rows()).as("the rows of a count").hasSameSizeAs(whole.get());
    } else {
      outcome(table::rejects);
    }
  }

  private TextFixture table(byte[] input) {
    var table = new TextFixture(fileName, Arrays.copyOfRange(input, CHOICES, input.length));
    table.set("error_mode", ERROR_MODES.get(Byte.toUnsignedInt(input[2]) % ERROR_MODES.size()));
    for (int i = 3; i < CHOICES; i++) {
      int choice = Byte.toUnsignedInt(input[i]) % (settings.size() + 1);
      if (choice > 0) {
        String[] setting = settings.get(choice - 1).split("=", 2);
        table.set(setting[0], setting[1]);
      }
    }
    return table;
  }

  private static byte[] seed(int setting, byte[] content) {
    return ByteBuffer.allocate(CHOICES + content.length)
        .put(new byte[] {7, 9, (byte) (setting + content.length), (byte) setting, 0})
        .put(content)
        .array();
  }

  private static <T> Optional<T> outcome(Supplier<T> candidate) {
    try {
      return Optional.of(candidate.get());
    } catch (EsqlfedException refused) {
      return Optional.empty();
    }
  }
}
