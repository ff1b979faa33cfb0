package io.esqlfed.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes a line as a resource pattern, and the rest as a path to match with it. */
public final class PatternFuzzer {
  /** Matches patterns that the reference matcher supports and can backtrack through in time. */
  private static final Pattern PLAIN_PATTERN =
      Pattern.compile("(?=.{1,16}$)([ab/*?]|\\[!?a]|\\{[ab/*?]*,[ab/*?]*})+");

  private static final Pattern PLAIN_PATH = Pattern.compile("(?=.{1,10}$)[ab]+(/[ab]+)*");

  private PatternFuzzer() {}

  public static List<byte[]> seeds() {
    var random = new Random(52);
    return Stream.concat(
            Stream.of(
                "s3://b/logs/**/*.{csv,tsv}.gz, /data/[0-9][!x]?/\ns3://b/logs/a/b.csv.gz",
                "d/{01..12}/{-1..1}[*]é{,.gz}\nd/03/0*é"),
            Stream.generate(() -> PlainGlob.anyPattern(random) + "\n" + PlainGlob.anyPath(random))
                .limit(60))
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  public static void fuzzerTestOneInput(byte[] input) {
    String[] lines = new String(input, UTF_8).split("\n", 2);
    try {
      check(lines[0], lines[lines.length - 1]);
    } catch (EsqlfedException refused) {
      assertThat(lines[0]).as("a refused pattern").doesNotMatch(PLAIN_PATTERN);
    }
  }

  private static void check(String pattern, String path) {
    Resource resource = Resource.parse(pattern);
    resource.impliedFormat();
    resource.checkPatterns();
    Glob glob = Glob.of(pattern);
    boolean matches = glob.matches(path, 0);
    if (PLAIN_PATTERN.matcher(pattern).matches() && PLAIN_PATH.matcher(path).matches()) {
      assertThat(matches).isEqualTo(PlainGlob.matches(pattern, path));
    }
    PathPattern parsed = PathPattern.parse(pattern);
    parsed.depth();
    assertThat(parsed.names().orElse(List.of()))
        .as("the names that it spells out")
        .allMatch(name -> glob.matches(name, 0));
  }
}
