package io.esqlfed.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks that any valid {@code partition_spec} or template survives being written again. */
public final class PartitionSpecFuzzer {
  private PartitionSpecFuzzer() {}

  public static List<byte[]> seeds() {
    return Stream.of(
            "year(ts), month(ts), d=DAY(ts), hour(ts), lag(ts, 15m), lead(ts, 90s)",
            "y=year(@time, epoch_second), site, `a``b`=identity(`user.id`), zone=région",
            "{site}/raw/{day}")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    parsed(text, PartitionSpec::parse).ifPresent(PartitionSpecFuzzer::check);
    parsed(text, PartitionTemplate::parse)
        .ifPresent(
            template ->
                assertThat(PartitionTemplate.parse(template.toString())).isEqualTo(template));
  }

  private static void check(PartitionSpec spec) {
    assertThat(spec.keys()).isNotEmpty().doesNotHaveDuplicates();
    String written =
        spec.bindings().stream()
            .flatMap(binding -> binding.keys().keySet().stream().map(part -> entry(binding, part)))
            .collect(Collectors.joining(","));
    assertThat(PartitionSpec.parse(written).bindings())
        .isEqualTo(
            spec.bindings().stream()
                .map(b -> new Binding(b.column(), b.keys(), b.unit(), Duration.ZERO, Duration.ZERO))
                .toList());
  }

  private static String entry(Binding binding, Transform part) {
    boolean inSeconds = part != Transform.IDENTITY && binding.unit() == TimeUnit.SECONDS;
    return "%s=%s(%s%s)"
        .formatted(
            quoted(binding.keys().get(part)),
            part,
            quoted(binding.column()),
            inSeconds ? ",epoch_second" : "");
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static <T> Optional<T> parsed(String text, Function<String, T> parser) {
    try {
      return Optional.of(parser.apply(text));
    } catch (EsqlfedException refused) {
      return Optional.empty();
    }
  }
}
