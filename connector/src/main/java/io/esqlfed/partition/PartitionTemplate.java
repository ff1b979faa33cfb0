package io.esqlfed.partition;

import io.esqlfed.EsqlfedException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds a {@code partition_path}, which describes the last folders above each file. */
public record PartitionTemplate(List<String> segments) implements Serializable {
  private static final Pattern SEGMENT = Pattern.compile("\\{[^{}*?]+}|[^{}*?]+");

  public static PartitionTemplate parse(String text) {
    var template =
        new PartitionTemplate(Stream.of(text.split("/")).filter(s -> !s.isEmpty()).toList());
    for (String segment : template.segments) {
      if (!SEGMENT.matcher(segment).matches()) {
        throw invalid(text, "the segment " + segment + " is neither a whole {name} nor plain text");
      }
    }
    List<String> keys = template.keys();
    if (keys.isEmpty()) {
      throw invalid(text, "it has no {name}");
    } else if (Set.copyOf(keys).size() < keys.size()) {
      throw invalid(text, "it has the same {name} twice");
    }
    return template;
  }

  /** Returns the names of the {@code {name}} placeholders, outermost first. */
  public List<String> keys() {
    return segments.stream().map(PartitionTemplate::keyOf).flatMap(Optional::stream).toList();
  }

  /**
   * Returns the values that these folders give, or nothing if they do not fit.
   *
   * @param deeper counts the further folders between the last of these and the file
   */
  Optional<Map<String, String>> match(List<String> folders, int deeper) {
    int first = folders.size() + deeper - segments.size();
    if (first < 0) {
      return Optional.empty();
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = first; i < folders.size(); i++) {
      String segment = segments.get(i - first);
      Optional<String> key = keyOf(segment);
      if (key.isPresent()) {
        values.put(key.get(), folders.get(i));
      } else if (!segment.equals(folders.get(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  boolean endsInPlaceholders(int count) {
    return segments.stream()
        .skip(Math.max(0, segments.size() - count))
        .allMatch(segment -> keyOf(segment).isPresent());
  }

  private static Optional<String> keyOf(String segment) {
    return segment.startsWith("{")
        ? Optional.of(segment.substring(1, segment.length() - 1))
        : Optional.empty();
  }

  private static EsqlfedException invalid(String text, String reason) {
    return new EsqlfedException("partition_path " + text + " is not valid: " + reason + ".");
  }

  @Override
  public String toString() {
    return String.join("/", segments);
  }
}
