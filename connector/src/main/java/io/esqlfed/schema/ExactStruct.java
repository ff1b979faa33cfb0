package io.esqlfed.schema;

import io.esqlfed.schema.FileSchema.FileColumn;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Holds a struct that the file states, with what is known of each field. */
public record ExactStruct(List<FileColumn> members, boolean hasValue, NameMatching names)
    implements InferredType {
  @Override
  public DataType type() {
    return DataTypes.createStructType(
        members.stream()
            .map(
                member ->
                    DataTypes.createStructField(member.name(), member.inferredType().type(), true))
            .toList());
  }

  @Override
  public InferredType merge(InferredType other) {
    return new ExactType(type(), hasValue, names).merge(other);
  }

  @Override
  public int weight() {
    return members.stream().mapToInt(FileColumn::weight).sum();
  }
}
