package io.esqlfed.format.parquet.footer;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the durations in one field of an Arrow schema. It keeps nothing else, so that files whose
 * schemas differ only in metadata, as those of pandas do, can share one binding.
 *
 * @param scale is the number of fraction digits of its seconds, or null if it is not a duration
 * @param parts holds the children with a duration, keyed by struct field name or a constant here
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
