package io.esqlfed.spark;

import io.esqlfed.filter.Predicate;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.Reject;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.SplitReader;
import io.esqlfed.read.TaskReader;
import io.esqlfed.spark.internal.Rows;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;

/** Reads every column of every file, and gives a row for each problem that it meets. */
record RejectsScan(ScanSpec spec, FileSelection selection, SparkContext spark)
    implements Scan, Batch {

  static RejectsScan of(ResolvedDataset dataset, SparkContext spark) {
    ScanSpec everything = dataset.scanSpec(dataset.schema(), Predicate.all(), Long.MAX_VALUE);
    var selection = new FileSelection(dataset, Predicate.all());
    OverwriteCheck.run(selection.listed().files(), spark);
    return new RejectsScan(everything, selection, spark);
  }

  @Override
  public StructType readSchema() {
    return Inspection.REJECTS.schema();
  }

  @Override
  public String description() {
    return "rejects of " + spec.context().definition().resource();
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.UNSUPPORTED;
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.all();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return ScanTask.plan(spec, selection.listed().files(), spark, false);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new RejectReaderFactory(spec);
  }

  private record RejectReaderFactory(ScanSpec spec) implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      return new RejectReader(spec, (ScanTask) task);
    }
  }

  private static final class RejectReader implements PartitionReader<InternalRow> {
    /** The head is the current row. */
    private final Deque<Reject> found = new ArrayDeque<>();

    private final TaskReader input;
    private boolean ended;

    RejectReader(ScanSpec spec, ScanTask task) {

      input =
          new TaskReader(
              spec, task.splits(), format -> SplitReader.forRejects(format, spec, found::add));
    }

    @Override
    public boolean next() throws IOException {
      found.poll();
      while (found.isEmpty() && !ended) {
        ended = input.step() == TaskReader.Progress.END_OF_INPUT;
      }
      return !found.isEmpty();
    }

    @Override
    public InternalRow get() {
      Reject reject = found.element();
      return Rows.of(
          reject.file(),
          reject.line(),
          reject.byteOffset(),
          reject.column(),
          reject.reason(),
          reject.raw());
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
      return ScanMetric.ofTask(input.reader()::count);
    }

    @Override
    public void close() throws IOException {
      input.close();
    }
  }
}
