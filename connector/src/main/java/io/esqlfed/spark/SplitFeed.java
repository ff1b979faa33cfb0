package io.esqlfed.spark;

import io.esqlfed.format.FileFormat;
import io.esqlfed.format.SplitReader;
import io.esqlfed.plan.Split;
import io.esqlfed.plan.SplitCursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Function;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** Takes one reader through each of a task's splits. */
final class SplitFeed implements Closeable {
  private final ReadPlan plan;
  private final SplitReader reader;
  private final SplitCursor cursor;
  private boolean inSplit;

  SplitFeed(ReadPlan plan, ScanTask task, Function<FileFormat, SplitReader> newReader) {
    FileFormat format = plan.context().fileFormat(plan.format());
    boolean mayStopEarly = plan.spec().limit() != Long.MAX_VALUE;
    this.plan = plan;
    this.reader = newReader.apply(format);
    this.cursor = new SplitCursor(task.splits(), plan.context().storage(), format, mayStopEarly);
  }

  /** What one step came to. */
  enum Step {
    BATCH,
    NO_ROWS,
    LIMIT_REACHED,
    END_OF_INPUT
  }

  /** Reads a bounded amount, so that the caller can act on what was met even if no row came. */
  Step step() throws IOException {
    if (reader.isFull()) {
      return Step.LIMIT_REACHED;
    }
    if (!inSplit) {
      if (!cursor.next()) {
        return Step.END_OF_INPUT;
      }
      Split split = cursor.split();
      reader.open(
          cursor.bytes(),
          split.range(),
          plan.folders().valuesOf(split.file(), plan.spec().output()));
    }
    inSplit = reader.next();
    return inSplit && reader.batch().numRows() > 0 ? Step.BATCH : Step.NO_ROWS;
  }

  SplitReader reader() {
    return reader;
  }

  CustomTaskMetric[] metrics() {
    return ScanMetric.ofTask(reader::count);
  }

  @Override
  public void close() throws IOException {
    try (cursor) {
      reader.close();
    }
  }
}
