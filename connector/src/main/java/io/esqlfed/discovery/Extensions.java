package io.esqlfed.discovery;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a file's name says of its content. */
public final class Extensions {
  private static final List<String> COMPRESSED = List.of("gz", "gzip", "zst", "zstd");

  /** The value of {@code format} that each extension implies. */
  public static final Map<String, String> FORMATS =
      Map.of(
          "csv", "csv",
          "tsv", "tsv",
          "ndjson", "ndjson",
          "jsonl", "ndjson",
          "json", "ndjson",
          "parquet", "parquet",
          "parq", "parquet");

  private Extensions() {}

  /** The value of {@code format} that a name, or the end of a pattern, implies. */
  public static Optional<String> formatOf(String name) {
    String inner = name;
    while (isCompressed(inner)) {
      inner = inner.substring(0, inner.lastIndexOf('.'));
    }
    return Optional.ofNullable(FORMATS.get(last(inner)));
  }

  public static boolean isCompressed(String name) {
    return COMPRESSED.contains(last(name));
  }

  private static String last(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}
