package io.esqlfed.read;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.partition.AddedColumn;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.partition.FileField;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Says where the values of one column of a scan's batches, or of a field in one, come from. */
public sealed interface OutputColumn {
  /** This field of {@code _metadata} holds a row's position in its file, counted from 0. */
  ColumnPath ROW_INDEX = ColumnPath.of(FileField.SPARK_COLUMN, "row_index");

  /**
   * The values are decoded from the files.
   *
   * @param column is an index among {@link ScanSpec#columns}
   * @param type is the column's, without the fields inside arrays and maps that the query prunes
   */
  record Decoded(int column, DataType type) implements OutputColumn {}

  /** The column has one value for all of a file's rows. */
  record Constant(DataType type, Function<FileConstants, @Nullable Object> value)
      implements OutputColumn {}

  /** The column holds a number that describes each row, and that the row does not store. */
  record RowLevel(ToLongFunction<RecordPosition> value) implements OutputColumn {}

  /** The column shows what was wrong with each row. */
  record Problems(AddedColumn.Content content) implements OutputColumn {}

  /** The column is a struct, whose nulls come from the parent column if it has one. */
  record Assembled(StructType type, OptionalInt parent, List<OutputColumn> fields)
      implements OutputColumn {}

  /** Looks up the fields that Spark asks for, by name. */
  static List<OutputColumn> of(StructType output, PartitionColumns table) {
    Map<ColumnPath, Integer> indexes = new HashMap<>();
    table.columns().forEach(column -> indexes.put(column.path(), indexes.size()));
    return fieldsOf(ColumnPath.of(), output, table, indexes);
  }

  private static List<OutputColumn> fieldsOf(
      ColumnPath struct,
      StructType type,
      PartitionColumns table,
      Map<ColumnPath, Integer> indexes) {
    return Stream.of(type.fields())
        .map(field -> at(struct.child(field.name()), field.dataType(), table, indexes))
        .toList();
  }

  private static OutputColumn at(
      ColumnPath path, DataType type, PartitionColumns table, Map<ColumnPath, Integer> indexes) {
    FileField fileField = table.fileField(path);
    Integer index = indexes.get(path);
    AddedColumn added = table.added(path);
    if (fileField != null) {
      return new Constant(type, file -> fileField.of(file.file()));
    } else if (added != null && added.content() != AddedColumn.Content.FILE) {
      return new Problems(added.content());
    } else if (table.isConstant(path)) {
      return new Constant(type, file -> file.keys().get(path.last()));
    } else if (index != null && !table.columns().get(index).isParent()) {
      return new Decoded(index, type);
    } else if (type instanceof StructType struct) {
      return new Assembled(
          struct,
          index == null ? OptionalInt.empty() : OptionalInt.of(index),
          fieldsOf(path, struct, table, indexes));
    } else if (path.equals(ROW_INDEX)) {
      return new RowLevel(position -> position.row() - 1);
    }
    throw new IllegalArgumentException("The table has no column " + path);
  }

  /** Adds the type in which each file column is read. A parent comes after its fields. */
  default void addFileColumns(Map<Integer, DataType> types) {
    if (this instanceof Decoded decoded) {
      types.put(decoded.column(), decoded.type());
    } else if (this instanceof Assembled struct) {
      struct.fields().forEach(field -> field.addFileColumns(types));
      struct.parent().ifPresent(parent -> types.put(parent, Column.PARENT_TYPE));
    }
  }
}
