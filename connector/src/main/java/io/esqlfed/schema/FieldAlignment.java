package io.esqlfed.schema;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Matches the fields of a type's structs, at any depth, to those of another type. */
public final class FieldAlignment {
  private FieldAlignment() {}

  /**
   * Returns the type with each field named as the model names it.
   *
   * @param dropsOthers is true if a field that the model lacks is left out
   */
  public static DataType align(
      DataType type, DataType model, NameMatching names, boolean dropsOthers) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(
          align(array.elementType(), Widening.elementOrSelf(model), names, dropsOthers));
    } else if (model instanceof ArrayType array) {
      return align(type, array.elementType(), names, dropsOthers);
    } else if (type instanceof MapType map && model instanceof MapType other) {
      return DataTypes.createMapType(
          align(map.keyType(), other.keyType(), names, dropsOthers),
          align(map.valueType(), other.valueType(), names, dropsOthers));
    }
    if (!(type instanceof StructType struct && model instanceof StructType other)) {
      return type;
    }
    int[] bound = names.bind(List.of(struct.fieldNames()), List.of(other.fieldNames()));
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < bound.length; i++) {
      StructField field = struct.fields()[i];
      if (bound[i] != NameMatching.UNMATCHED) {
        StructField match = other.fields()[bound[i]];
        fields.add(
            DataTypes.createStructField(
                match.name(), align(field.dataType(), match.dataType(), names, dropsOthers), true));
      } else if (!dropsOthers) {
        fields.add(field);
      }
    }
    return DataTypes.createStructType(fields);
  }
}
