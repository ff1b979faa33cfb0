package io.esqlfed.schema;

import org.apache.spark.sql.types.DataType;

/** A type that the file states, as a Parquet footer does, rather than one read off its values. */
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
