package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Format;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Holds the text that names a dataset's files: paths or patterns, joined by commas. */
public record Resource(String text) {
  /**
   * Refuses only an empty text. What looks like a malformed pattern may be the exact name of a
   * file, which only a listing can tell.
   */
  public static Resource parse(String text) {
    var resource = new Resource(text);
    if (resource.patterns().isEmpty()) {
      throw new EsqlfedException("The resource is empty. Give a path or a pattern.");
    }
    return resource;
  }

  /** Returns the entries, without the spaces around their commas. */
  public List<String> patterns() {
    return PatternParser.splitAtCommas(text).stream()
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .toList();
  }

  /** Refuses a malformed pattern, for a caller that will not look at storage. */
  public void checkPatterns() {
    patterns().forEach(PathPattern::parse);
  }

  /** Returns the format that every entry's extension implies, if there is one. */
  public Optional<Format> impliedFormat() {
    Set<Optional<Format>> formats = new HashSet<>();
    for (String pattern : patterns()) {
      endings(pattern).forEach(ending -> formats.add(Format.ofFileName(ending)));
    }
    return formats.size() == 1 ? formats.iterator().next() : Optional.empty();
  }

  private static List<String> endings(String pattern) {
    try {
      return PathPattern.parse(pattern).endings().orElse(List.of(pattern));
    } catch (EsqlfedException malformed) {
      // A malformed pattern can only be a file's exact name.
      return List.of(pattern);
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
