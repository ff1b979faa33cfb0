package io.esqlfed.read;

import io.esqlfed.ColumnPath;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.partition.FileField;
import io.esqlfed.partition.PartitionColumns;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Says where the values of one column of a scan's batches come from. */
public sealed interface OutputColumn extends Serializable {
  StructField field();

  /** The values are decoded from the files. The index is among {@link ScanSpec#columns}. */
  record Decoded(StructField field, int column) implements OutputColumn {}

  /** The column has one value for all of a file's rows. A struct's value is a list. */
  sealed interface Constant extends OutputColumn {
    @Nullable Object valueIn(FileConstants file);
  }

  record PartitionValue(StructField field) implements Constant {
    @Override
    public @Nullable Object valueIn(FileConstants file) {
      return file.keys().get(field.name());
    }
  }

  record FileMetadata(StructField field) implements Constant {
    @Override
    public Object valueIn(FileConstants file) {
      return FileField.valuesOf(file.file(), (StructType) field.dataType());
    }
  }

  /** Looks up the fields that Spark asks for, by name. */
  static List<OutputColumn> of(StructType output, PartitionColumns table) {
    Map<String, Integer> indexes = new HashMap<>();
    table.columns().forEach(column -> indexes.put(column.name(), indexes.size()));
    List<OutputColumn> outputs = new ArrayList<>();
    for (StructField field : output.fields()) {
      Integer index = indexes.get(field.name());
      if (table.isConstant(ColumnPath.of(field.name()))) {
        outputs.add(new PartitionValue(field));
      } else if (index != null) {
        outputs.add(new Decoded(field, index));
      } else if (field.name().equals(FileField.COLUMN)) {
        outputs.add(new FileMetadata(field));
      } else {
        throw new IllegalArgumentException("The table has no column " + field.name());
      }
    }
    return outputs;
  }
}
