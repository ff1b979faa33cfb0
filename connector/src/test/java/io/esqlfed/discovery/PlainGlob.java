package io.esqlfed.discovery;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Matches patterns the slow and obvious way: it expands the braces, then matches by segment. */
final class PlainGlob {
  private static final Pattern GROUP = Pattern.compile("\\{([^}]*)}");
  private static final List<String> PIECES =
      List.of("a", "b", "a", "/", "/", "*", "**", "**/", "?", "[ab]", "[!a]", "[_-a]");

  private PlainGlob() {}

  static boolean matches(String pattern, String path) {
    Matcher group = GROUP.matcher(pattern);
    if (!group.find()) {
      return matches(List.of(pattern.split("/", -1)), List.of(path.split("/", -1)));
    }
    // The tildes keep stars on either side of a brace from becoming one run.
    return Stream.of(group.group(1).split(",", -1))
        .map(
            way ->
                pattern.substring(0, group.start())
                    + "~"
                    + way
                    + "~"
                    + pattern.substring(group.end()))
        .anyMatch(expanded -> matches(expanded, path));
  }

  static String anyPattern(Random random) {
    var pattern = new StringBuilder();
    for (int i = random.nextInt(4); i >= 0; i--) {
      pattern.append(
          random.nextInt(4) == 0
              ? "{" + pieces(random) + "," + pieces(random) + "}"
              : pieces(random));
    }
    return pattern.toString();
  }

  static String anyPath(Random random) {
    List<String> names = List.of("a", "b", "ab", "ba", "_", "aa");
    return Stream.generate(() -> names.get(random.nextInt(names.size())))
        .limit(1 + random.nextInt(4))
        .collect(Collectors.joining("/"));
  }

  private static String pieces(Random random) {
    return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
        .limit(random.nextInt(3))
        .collect(Collectors.joining());
  }

  private static boolean matches(List<String> segments, List<String> names) {
    if (segments.isEmpty() || names.isEmpty()) {
      return segments.isEmpty() && names.isEmpty();
    }
    List<String> rest = segments.subList(1, segments.size());
    if (segments.get(0).matches("~*\\*\\*~*")) {
      return IntStream.rangeClosed(0, names.size())
          .anyMatch(taken -> matches(rest, names.subList(taken, names.size())));
    }
    String regex =
        segments.get(0).replace("~", "").replace("*", ".*").replace("?", ".").replace("[!", "[^");
    return names.get(0).matches(regex) && matches(rest, names.subList(1, names.size()));
  }
}
