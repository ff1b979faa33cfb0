package io.esqlfed.spark;

import static java.util.Objects.requireNonNull;

import io.esqlfed.read.aggregate.Aggregator;
import io.esqlfed.read.aggregate.PartialAggregation;
import java.io.IOException;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Gives Spark the partial aggregates of one task's batches. */
final class AggregateReader implements PartitionReader<ColumnarBatch> {
  record AggregateReaderFactory(BatchReader.BatchReaderFactory rows, PartialAggregation aggregation)
      implements BatchReader.ColumnarFactory {
    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return task instanceof KnownGroups known
          ? known.newReader()
          : new AggregateReader(
              new Aggregator(aggregation, rows.spec().output()), rows.createColumnarReader(task));
    }
  }

  private final Aggregator aggregator;
  private final BatchReader rows;
  private @Nullable ColumnarBatch batch;
  private boolean hasEnded;

  private AggregateReader(Aggregator aggregator, BatchReader rows) {
    this.aggregator = aggregator;
    this.rows = rows;
  }

  @Override
  public boolean next() throws IOException {
    while (!hasEnded) {
      hasEnded = !aggregator.isFull() && !rows.next();
      batch =
          hasEnded || aggregator.isFull()
              ? aggregator.flush()
              : aggregator.add(rows.decoded()).orElse(null);
      if (batch != null && batch.numRows() > 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public ColumnarBatch get() {
    return requireNonNull(batch);
  }

  @Override
  public CustomTaskMetric[] currentMetricsValues() {
    return rows.currentMetricsValues();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
