package io.esqlfed.spark;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.stream.Backlog;
import io.esqlfed.stream.Ingestion;
import io.esqlfed.stream.StreamSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReportsSourceMetrics;
import org.apache.spark.sql.connector.read.streaming.SupportsTriggerAvailableNow;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Translates Spark's calls on a micro-batch source. */
final class DatasetStream
    implements MicroBatchStream, SupportsTriggerAvailableNow, ReportsSourceMetrics {
  /** Spark only hands the default limit back, and 3.5 has none of its own for bytes. */
  private record TriggerLimit(Backlog.BatchLimit limit) implements ReadLimit {}

  /**
   * Each batch has a spec of its own, since its paths can show that a declared column is a
   * partition key.
   */
  private record StreamTask(ScanSpec spec, ScanTask task, @Nullable NewFieldClient newFields)
      implements InputPartition {}

  private record PlannedBatch(long start, long end, List<StreamTask> tasks) {}

  private final DatasetDefinition definition;
  private final Ingestion ingestion;
  private final StreamSchema schema;
  private final SparkContext spark;

  /** Spark plans a batch several times. Its tasks must share one error budget. */
  private @Nullable PlannedBatch planned;

  DatasetStream(
      DatasetDefinition definition, Ingestion ingestion, StreamSchema schema, SparkContext spark) {
    this.definition = definition;
    this.ingestion = ingestion;
    this.schema = schema;
    this.spark = spark;
  }

  @Override
  public Offset initialOffset() {
    return new StreamOffset(ingestion.initialOffset());
  }

  @Override
  public Offset deserializeOffset(String json) {
    return new StreamOffset(StreamOffset.entryOf(json));
  }

  @Override
  public ReadLimit getDefaultReadLimit() {
    return new TriggerLimit(
        new Backlog.BatchLimit(
            definition.get(Settings.MAX_FILES_PER_TRIGGER),
            definition.get(Settings.MAX_BYTES_PER_TRIGGER)));
  }

  @Override
  public void prepareForTriggerAvailableNow() {
    ingestion.finishWithCurrentFiles();
  }

  @Override
  public Offset latestOffset(Offset start, ReadLimit limit) {
    schema.storeNewFields();
    return new StreamOffset(
        ingestion.nextOffset(
            StreamOffset.entryOf(start.json()),
            limit instanceof TriggerLimit own ? own.limit() : Backlog.BatchLimit.NONE,
            schema::specFor));
  }

  @Override
  public Offset latestOffset() {
    throw new UnsupportedOperationException("Spark passes a limit to a source that takes one");
  }

  @Override
  public synchronized InputPartition[] planInputPartitions(Offset startOffset, Offset endOffset) {
    long start = StreamOffset.entryOf(startOffset.json());
    long end = StreamOffset.entryOf(endOffset.json());
    if (planned == null || planned.start() != start || planned.end() != end) {
      planned =
          new PlannedBatch(
              start, end, tasksOf(start == end ? List.of() : ingestion.filesBetween(start, end)));
    }
    return planned.tasks().toArray(InputPartition[]::new);
  }

  private List<StreamTask> tasksOf(List<StoredFile> files) {
    if (files.isEmpty()) {
      return List.of();
    }
    ScanSpec spec = schema.specFor(files);
    NewFieldClient newFields =
        schema.takesNewFields()
            ? NewFieldClient.open(field -> schema.noteNewField(field, files))
            : null;
    return Stream.of(ScanTask.plan(spec, files, spark, definition.hasErrorBudget()))
        .map(task -> new StreamTask(spec, task, newFields))
        .toList();
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new StreamReaderFactory(ScanWarnings.registeredIn(spark));
  }

  /** The names are those that Delta and Auto Loader report, so dashboards keep working. */
  @Override
  public Map<String, String> metrics(Optional<Offset> latestConsumed) {
    Backlog backlog = ingestion.backlog();
    return Map.of(
        "numFilesOutstanding",
        Integer.toString(backlog.files()),
        "numBytesOutstanding",
        Long.toString(backlog.bytes()));
  }

  @Override
  public void commit(Offset end) {
    // The log keeps every entry, so that no file is ever taken for new again.
  }

  @Override
  public void stop() {}

  @Override
  public String toString() {
    return "esqlfed[" + definition.resource() + "]";
  }

  private record StreamReaderFactory(ScanWarnings warnings) implements BatchReader.ColumnarFactory {
    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
      var task = (StreamTask) partition;
      NewFieldClient newFields = task.newFields();
      return new BatchReader(
          task.spec(),
          task.task(),
          new ScanListener(warnings::add, null, newFields == null ? null : newFields.connect()));
    }
  }
}
