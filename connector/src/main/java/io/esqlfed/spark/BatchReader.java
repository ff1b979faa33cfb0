package io.esqlfed.spark;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.Counter;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.SplitReader;
import io.esqlfed.read.TaskReader;
import io.esqlfed.read.TaskReader.Progress;
import io.esqlfed.spark.ErrorBudgetTracker.RowCounts;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gives Spark one task's batches, for as long as the scan is within its error budget. */
final class BatchReader implements PartitionReader<ColumnarBatch> {
  record BatchReaderFactory(ScanSpec spec, ScanWarnings warnings)
      implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return new BatchReader(spec, (ScanTask) task, warnings::add);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new UnsupportedOperationException("a dataset's scan is always columnar");
    }
  }

  private final DatasetDefinition definition;
  private final TaskReader feed;
  private final @Nullable UnaryOperator<RowCounts> ledger;
  private long reportedMalformed;

  private BatchReader(ScanSpec spec, ScanTask task, Consumer<Warning> warnings) {
    DatasetDefinition definition = spec.context().definition();
    this.definition = definition;
    this.ledger = task.ledger() == null ? null : task.ledger().connect(task.index());
    this.feed =
        new TaskReader(spec, task.splits(), format -> new SplitReader(format, spec, warnings));
  }

  @Override
  public boolean next() throws IOException {
    Progress step;
    do {
      step = feed.step();
      checkBudget(step == Progress.END_OF_INPUT);
    } while (step == Progress.NO_ROWS);
    return step == Progress.BATCH;
  }

  /** Runs before the task can end, so the task that takes a scan past its budget fails. */
  private void checkBudget(boolean complete) {
    long malformed = feed.reader().count(Counter.MALFORMED_ROWS);
    if (ledger != null && (complete || malformed > reportedMalformed)) {
      reportedMalformed = malformed;
      RowCounts scan =
          ledger.apply(new RowCounts(feed.reader().count(Counter.ROWS_READ), malformed, complete));
      ErrorBudget.of(definition).check(scan, definition.resource());
    }
  }

  @Override
  public ColumnarBatch get() {
    return feed.reader().batch();
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return ScanMetric.ofTask(feed.reader()::count);
  }

  @Override
  public void close() throws IOException {
    feed.close();
  }
}
