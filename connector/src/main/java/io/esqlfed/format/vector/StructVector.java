package io.esqlfed.format.vector;

import java.util.Arrays;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Holds structs. Each field has a child vector with the same row indexes. */
public final class StructVector extends Vector {
  private final Vector[] fields;

  /** These fields are reset, grown and compacted along with the struct. */
  private final Vector[] owned;

  StructVector(StructType type) {
    super(type);
    fields =
        Arrays.stream(type.fields())
            .map(field -> Vector.of(field.dataType()))
            .toArray(Vector[]::new);
    owned = fields;
  }

  private StructVector(StructType type, Vector[] fields) {
    super(type);
    this.fields = fields;
    owned = new Vector[0];
  }

  /** Returns a struct that holds only its own nulls, and shows vectors that others fill. */
  public static StructVector over(StructType type, Vector[] fields) {
    return new StructVector(type, fields);
  }

  @Override
  public Vector getChild(int ordinal) {
    return fields[ordinal];
  }

  @Override
  public @Nullable String missingField(int row) {
    StructField[] declared = ((StructType) type).fields();
    for (int i = 0; i < owned.length; i++) {
      String missing =
          fields[i].isNullAt(row)
              ? (declared[i].nullable() ? null : declared[i].name())
              : fields[i].missingField(row);
      if (missing != null) {
        return missing;
      }
    }
    return null;
  }

  @Override
  public void reset() {
    super.reset();
    for (Vector field : owned) {
      field.reset();
    }
  }

  @Override
  void grow(int capacity) {
    for (Vector field : owned) {
      field.reserve(capacity);
    }
  }

  @Override
  void compactValues(Selection rows) {
    for (Vector field : owned) {
      field.compact(rows);
    }
  }
}
