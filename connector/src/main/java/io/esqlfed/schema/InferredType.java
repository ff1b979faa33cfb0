package io.esqlfed.schema;

import io.esqlfed.Warning;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;

/** Holds what inspecting one or more files showed of a column's type. It is immutable. */
public interface InferredType extends Serializable {
  /** Returns the narrowest type that holds every value seen. */
  DataType type();

  /** Returns false if the column held no value. A merge then takes the type of one that did. */
  boolean hasValue();

  /** Merges this with a type from the same file format. The result holds the values of both. */
  InferredType merge(InferredType other);

  /** Returns the fields if every value is an object, and otherwise an empty list. */
  default List<FileSchema.FileColumn> members() {
    return List.of();
  }

  /** Returns how the values are written, by the delimiter of their files. */
  default Map<Character, ValueFormat> valueFormats() {
    return Map.of();
  }

  /** Returns the name that a stored schema gave the column, if that has a suffix. */
  default Optional<String> suffixedName() {
    return Optional.empty();
  }

  /** Explains why an undeclared column stayed text, where that would surprise a user. */
  default List<Warning> warnings(String column) {
    return List.of();
  }

  /** Estimates the bytes of heap that this holds, for caches. */
  default int weight() {
    return 64;
  }
}
