package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Limits how many fields a merged schema may have.
 *
 * @param countsObjects is whether the parents of dotted names count as fields too, as in JSON
 */
public record FieldLimit(int maxFields, boolean countsObjects) {
  public static final FieldLimit NONE = new FieldLimit(Integer.MAX_VALUE, false);

  /** Refuses too many columns early, before more work is spent on them. */
  void checkColumns(int columns, String lastFile) {
    if (columns > maxFields) {
      throw exceeded(" once " + lastFile + " is merged in");
    }
  }

  /** Refuses a schema whose columns, objects and nested fields are together too many. */
  void checkFields(List<MergedColumn> columns, NameMatching names) {
    if (!countsObjects) {
      return;
    }
    Set<String> paths = new HashSet<>();
    for (MergedColumn column : columns) {
      addPaths(ColumnPath.of(names.key(column.source())), column.inferredType().type(), paths);
    }
    if (paths.size() > maxFields) {
      throw exceeded(", counting objects");
    }
  }

  private static void addPaths(ColumnPath path, DataType type, Set<String> paths) {
    paths.add(path.dotted());
    paths.addAll(path.parents());
    DataType inner = type;
    while (inner instanceof ArrayType array) {
      inner = array.elementType();
    }
    if (inner instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        addPaths(path.child(field.name()), field.dataType(), paths);
      }
    }
  }

  private EsqlfedException exceeded(String when) {
    String remedy =
        countsObjects
            ? "declare the wide object as keyword in mappings, which reads it as JSON text"
            : "declare the columns you need in mappings, with dynamic: false";
    return new EsqlfedException(
        "The files together have more than %d fields%s. Raise schema_max_fields, or %s."
            .formatted(maxFields, when, remedy));
  }
}
