package io.esqlfed.read;

import io.esqlfed.format.vector.Vector;
import io.esqlfed.partition.FileConstants;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills an output column that has one value for all of a file's rows. */
final class ConstantColumn {
  private final OutputColumn.Constant column;
  private final Vector vector;
  private @Nullable Object value;
  private int filled;

  ConstantColumn(OutputColumn.Constant column) {
    this.column = column;
    vector = Vector.of(column.type());
  }

  Vector vector() {
    return vector;
  }

  void startFile(FileConstants file) {
    Object next = column.value().apply(file);
    if (!Objects.equals(value, next)) {
      value = next;
      vector.reset();
      filled = 0;
    }
  }

  /** Fills the first rows with the value. Rows stay filled from batch to batch. */
  void fill(int rows) {
    vector.reserve(rows);
    for (; filled < rows; filled++) {
      vector.put(filled, value);
    }
  }
}
