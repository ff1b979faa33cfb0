package io.esqlfed.spark;

import io.esqlfed.filter.Predicate;
import io.esqlfed.partition.FileField;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.Reject;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.TaskReader;
import io.esqlfed.spark.internal.Rows;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads every column of every file, and gives a row for each problem that it meets. */
record RejectsScan(FileSelection selection, StructType readSchema, SparkContext spark)
    implements Scan, Batch {
  private ScanSpec spec() {
    ResolvedDataset dataset = selection.dataset();
    return dataset.scanSpec(dataset.schema(), Predicate.all(), Long.MAX_VALUE);
  }

  @Override
  public String description() {
    return "rejects of " + selection.dataset().context().definition().resource();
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
    return ScanTask.plan(spec(), selection.listed().files(), spark, false);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new RejectReaderFactory(spec(), readSchema);
  }

  private record RejectReaderFactory(ScanSpec spec, StructType output)
      implements PartitionReaderFactory {
    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      return new RejectReader(spec, output, (ScanTask) task);
    }
  }

  private static final class RejectReader implements PartitionReader<InternalRow> {
    /** The head is the current row. */
    private final Deque<Reject> found = new ArrayDeque<>();

    private final TaskReader input;
    private final PartitionColumns table;
    private final StructType output;
    private final List<String> ownColumns = List.of(Inspection.REJECTS.schema().fieldNames());
    private boolean ended;

    RejectReader(ScanSpec spec, StructType output, ScanTask task) {
      this.table = spec.partitions();
      this.output = output;
      input = new TaskReader(spec, task.splits(), ScanListener.ofRejects(found::add));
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
      List<@Nullable Object> own =
          Arrays.asList(
              reject.file(),
              reject.line(),
              reject.byteOffset(),
              reject.column(),
              reject.reason(),
              reject.raw());
      return Rows.of(
          Stream.of(output.fields())
              .map(
                  field ->
                      ownColumns.contains(field.name())
                          ? own.get(ownColumns.indexOf(field.name()))
                          : ofFile(field))
              .toArray());
    }

    /** Returns a partition key, or the wanted fields of {@code _file}. */
    private @Nullable Object ofFile(StructField field) {
      StoredFile file = input.split().file();
      if (field.dataType() instanceof StructType struct) {
        return Rows.of(
            Stream.of(struct.fieldNames())
                .map(name -> FileField.valueOf(name.toUpperCase(Locale.ROOT)).of(file))
                .toArray());
      }
      Object value = table.constantsOf(file).keys().get(field.name());
      return value == null ? null : Literals.toSpark(value, field.dataType());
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
