package io.esqlfed.spark;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.vector.Vector;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the tasks that would have computed these partial aggregates, which the index gave.
 */
record KnownGroups(StructType schema, List<List<@Nullable Object>> rows) implements InputPartition {
  PartitionReader<ColumnarBatch> newReader() {
    Iterator<ColumnarBatch> batches =
        rows.isEmpty() ? Collections.emptyIterator() : List.of(toBatch()).iterator();
    return new PartitionReader<>() {
      private @Nullable ColumnarBatch batch;

      @Override
      public boolean next() {
        batch = batches.hasNext() ? batches.next() : null;
        return batch != null;
      }

      @Override
      public ColumnarBatch get() {
        return requireNonNull(batch);
      }

      @Override
      public void close() {}
    };
  }

  private ColumnarBatch toBatch() {
    var columns = new Vector[schema.size()];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = Vector.of(schema.fields()[column].dataType());
      columns[column].reserve(rows.size());
      for (int row = 0; row < rows.size(); row++) {
        columns[column].put(row, rows.get(row).get(column));
      }
    }
    return new ColumnarBatch(columns, rows.size());
  }
}
