package io.esqlfed.schema;

import org.apache.spark.sql.types.DataType;

/** Holds a type that the file states, as a Parquet footer does, and that is not inferred. */
public record ExactType(DataType type, boolean hasValue) implements InferredType {
  @Override
  public InferredType merge(InferredType other) {
    if (hasValue != other.hasValue()) {
      return hasValue ? this : other;
    }
    DataType wider = Widening.widen(type, other.type());
    return wider.equals(type) ? this : new ExactType(wider, hasValue);
  }
}
