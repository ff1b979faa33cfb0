package io.esqlfed.schema;

import io.esqlfed.Warning;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/** What inspecting one or more files showed of a column's type. Immutable. */
public interface InferredType extends Serializable {
  /** The narrowest type that holds all that was seen. */
  DataType type();

  /** False when the column held no value, so that it has no say beside one that did. */
  boolean hasValue();

  /** Pools this with a finding of the same format; the result's type holds the values of both. */
  InferredType merge(InferredType other);

  /** How the values are written, by the delimiter of their files. */
  default Map<Character, ValueFormat> valueFormats() {
    return Map.of();
  }

  /** Why an undeclared column with this finding stayed text, where that would surprise. */
  default List<Warning> warnings(String column) {
    return List.of();
  }

  /** Roughly the bytes of heap that this holds, for caches. */
  default int weight() {
    return 64;
  }
}
