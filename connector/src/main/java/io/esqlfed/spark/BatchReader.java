package io.esqlfed.spark;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.format.Counter;
import io.esqlfed.format.SplitReader;
import io.esqlfed.spark.ErrorLedger.Tally;
import io.esqlfed.spark.SplitFeed.Step;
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
  record Factory(ReadPlan plan, ScanWarnings warnings) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return new BatchReader(plan, (ScanTask) task, warnings::add);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new UnsupportedOperationException("a dataset's scan is always columnar");
    }
  }

  private final DatasetDefinition definition;
  private final SplitFeed feed;
  private final @Nullable UnaryOperator<Tally> ledger;
  private long reportedMalformed;

  private BatchReader(ReadPlan plan, ScanTask task, Consumer<Warning> warnings) {
    DatasetDefinition definition = plan.context().definition();
    this.definition = definition;
    this.ledger = task.ledger() == null ? null : task.ledger().connect(task.index());
    this.feed =
        new SplitFeed(
            plan, task, format -> new SplitReader(format, definition, plan.spec(), warnings));
  }

  @Override
  public boolean next() throws IOException {
    Step step;
    do {
      step = feed.step();
      checkBudget(step == Step.END_OF_INPUT);
    } while (step == Step.NO_ROWS);
    return step == Step.BATCH;
  }

  /** Runs before the task can end, so the task that takes a scan past its budget fails. */
  private void checkBudget(boolean complete) {
    long malformed = feed.reader().count(Counter.MALFORMED_ROWS);
    if (ledger != null && (complete || malformed > reportedMalformed)) {
      reportedMalformed = malformed;
      Tally scan =
          ledger.apply(new Tally(feed.reader().count(Counter.ROWS_READ), malformed, complete));
      ErrorBudget.of(definition).judge(scan, definition.resource());
    }
  }

  @Override
  public ColumnarBatch get() {
    return feed.reader().batch();
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return feed.metrics();
  }

  @Override
  public void close() throws IOException {
    feed.close();
  }
}
