package io.esqlfed.format.parquet.footer;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The durations in one field of an Arrow schema. It holds nothing else of the schema, so that files
 * whose schemas differ only in their metadata, as those of pandas do, still read alike.
 *
 * @param scale the digits after the point of its seconds, if the field itself is a duration
 * @param parts those that hold a duration: a struct's fields by name, or else by the constants here
 */
public record ArrowDurations(@Nullable Integer scale, Map<String, ArrowDurations> parts) {
  static final ArrowDurations NONE = new ArrowDurations(null, Map.of());

  static final String ELEMENT = "element";
  static final String KEY = "key";
  static final String VALUE = "value";

  ArrowDurations part(String name) {
    return parts.getOrDefault(name, NONE);
  }
}
