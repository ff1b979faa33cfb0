package io.esqlfed.benchmark;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Gives Spark a source that repeats one batch from memory. It works in local mode only. */
public final class ReadyVectors implements TableProvider {
  /** This is static, because Spark creates the provider and serialises what it sends to tasks. */
  private static volatile RepeatedBatch offered;

  static void offer(StructType schema, ColumnVector[] vectors, int rows, long repeats) {
    offered = new RepeatedBatch(schema, List.of(vectors), rows, repeats);
  }

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return offered.schema();
  }

  @Override
  public SupportsRead getTable(
      StructType schema, Transform[] partitioning, Map<String, String> properties) {
    return offered;
  }

  @SuppressWarnings("deprecation") // Spark 3.5 requires Table.schema().
  private record RepeatedBatch(
      StructType schema, List<ColumnVector> vectors, int rows, long repeats)
      implements SupportsRead, Scan, Batch {
    @Override
    public String name() {
      return "ready-made vectors";
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
      return () -> this;
    }

    @Override
    public StructType readSchema() {
      return schema;
    }

    @Override
    public String description() {
      return name();
    }

    @Override
    public Batch toBatch() {
      return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
      return IntStream.range(0, Benchmark.THREADS)
          .mapToObj(task -> new Share((repeats + task) / Benchmark.THREADS))
          .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
      return new Readers();
    }
  }

  private record Share(long batches) implements InputPartition {}

  private record Readers() implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
      return true;
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
      throw new UnsupportedOperationException("only batches are ready-made");
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      ColumnarBatch batch =
          new ColumnarBatch(offered.vectors().toArray(ColumnVector[]::new), offered.rows());
      return new PartitionReader<>() {
        private long left = ((Share) partition).batches();

        @Override
        public boolean next() {
          return left-- > 0;
        }

        @Override
        public ColumnarBatch get() {
          return batch;
        }

        @Override
        public void close() {}
      };
    }
  }
}
