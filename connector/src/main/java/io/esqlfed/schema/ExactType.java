package io.esqlfed.schema;

import org.apache.spark.sql.types.DataType;

/**
 * Holds a type that the file states, as a Parquet footer does, and that is not inferred.
 *
 * @param names matches the fields of its structs to those of other files
 */
public record ExactType(DataType type, boolean hasValue, NameMatching names)
    implements InferredType {
  public ExactType(DataType type, boolean hasValue) {
    this(type, hasValue, NameMatching.EXACT);
  }

  @Override
  public InferredType merge(InferredType other) {
    if (hasValue != other.hasValue()) {
      return hasValue ? this : other;
    }
    DataType wider = Widening.widen(type, FieldAlignment.align(other.type(), type, names, false));
    return wider.equals(type) ? this : new ExactType(wider, hasValue, names);
  }
}
