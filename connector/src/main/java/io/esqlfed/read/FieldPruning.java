package io.esqlfed.read;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Decides which of the nested fields that Spark does not ask for a scan can leave out. */
public final class FieldPruning {
  private FieldPruning() {}

  /**
   * Returns the schema of the scan's output. The fields inside arrays and maps are all read if the
   * error mode, NOT NULL or {@code unknown_fields} checks them, so that no verdict on a row depends
   * on the query.
   */
  public static StructType outputFor(
      StructType required, PartitionColumns table, DatasetDefinition definition) {
    boolean checksAll =
        definition.isLenient() || definition.rescues() || definition.refusesUndeclaredFields();
    Set<ColumnPath> whole =
        table.columns().stream()
            .filter(column -> !column.isParent() && (checksAll || column.refusesNulls()))
            .map(Column::path)
            .collect(Collectors.toSet());
    return pruneFields(ColumnPath.of(), table.schema(), required, whole);
  }

  /** A field that the table lacks is a hidden column, and stays as Spark asks for it. */
  private static StructType pruneFields(
      ColumnPath struct, StructType full, StructType required, Set<ColumnPath> whole) {
    Map<String, StructField> wanted = new LinkedHashMap<>();
    Stream.of(required.fields()).forEach(field -> wanted.put(field.name(), field));
    List<StructField> kept = new ArrayList<>();
    for (StructField field : full.fields()) {
      StructField part = wanted.remove(field.name());
      if (part != null) {
        DataType type = prune(struct.child(field.name()), field.dataType(), part.dataType(), whole);
        kept.add(new StructField(field.name(), type, field.nullable(), field.metadata()));
      }
    }
    kept.addAll(wanted.values());
    return DataTypes.createStructType(kept);
  }

  private static DataType prune(
      ColumnPath path, DataType full, DataType required, Set<ColumnPath> whole) {
    if (whole.contains(path)) {
      return full;
    } else if (full instanceof StructType struct && required instanceof StructType wanted) {
      return pruneFields(path, struct, wanted, whole);
    } else if (full instanceof ArrayType array && required instanceof ArrayType wanted) {
      return DataTypes.createArrayType(
          prune(path, array.elementType(), wanted.elementType(), whole));
    } else if (full instanceof MapType map && required instanceof MapType wanted) {
      return DataTypes.createMapType(
          map.keyType(), prune(path, map.valueType(), wanted.valueType(), whole));
    }
    return full;
  }
}
