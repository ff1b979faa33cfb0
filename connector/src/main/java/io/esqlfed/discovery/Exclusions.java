package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the patterns of {@code file_exclusions}, which drop files that a wildcard matched. */
public final class Exclusions {
  /** These drop markers, hidden and unfinished files, and writers' folders of copied rows. */
  public static final Exclusions DEFAULT =
      of(
          List.of(
              "**/_*",
              "**/.*",
              "**/_temporary/**",
              "**/_delta_log/**",
              "**/.*/**",
              "**/_spark_metadata/**",
              // Hive and S3A's magic committer stage files in these folders, and Excel locks with
              // ~$.
              "**/_tmp.*/**",
              "**/__magic*/**",
              "**/~$*",
              "**/*.tmp",
              "**/*._COPYING_",
              "**/*.inprogress",
              // Flink adds a UUID. A plain star would drop orders.inprogress.csv too.
              "**/*.inprogress.????????-????-????-????-????????????"));

  /** An automaton for many more patterns than this could have more states than are cached. */
  private static final int GROUP_SIZE = 16;

  private final List<String> patterns;
  private final List<Glob> globs;

  /** Most paths match no pattern, which each of these shows for a whole group in one pass. */
  private final List<Glob> groups = new ArrayList<>();

  private Exclusions(List<String> patterns) {
    this.patterns = List.copyOf(patterns);
    this.globs = patterns.stream().map(Glob::of).toList();
    for (int i = 0; i < patterns.size(); i += GROUP_SIZE) {
      groups.add(Glob.ofAny(patterns.subList(i, Math.min(i + GROUP_SIZE, patterns.size()))));
    }
  }

  public static Exclusions of(List<String> patterns) {
    if (patterns.contains("")) {
      throw new EsqlfedException("file_exclusions holds an empty pattern.");
    }
    return new Exclusions(patterns);
  }

  /** Returns the first pattern that matches the path from that index on, or null. */
  @Nullable String ruleFor(String path, int from) {
    for (int group = 0; group < groups.size(); group++) {
      if (groups.get(group).matches(path, from)) {
        int i = group * GROUP_SIZE;
        while (!globs.get(i).matches(path, from)) {
          i++;
        }
        return patterns.get(i);
      }
    }
    return null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Exclusions that && patterns.equals(that.patterns);
  }

  @Override
  public int hashCode() {
    return patterns.hashCode();
  }

  @Override
  public String toString() {
    return patterns.toString();
  }
}
