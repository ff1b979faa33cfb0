package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.filter.Predicate;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexedScan;
import io.esqlfed.index.Remainder;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.ScanFiles;
import io.esqlfed.plan.SizeEstimate;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.TopN;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a dataset's rows, or their partial aggregates. Equal scans give equal rows, which lets
 * Spark run one for both.
 */
final class DatasetScan implements SupportsReportStatistics, SupportsRuntimeV2Filtering {
  private static final int MAX_FILTER_TEXT = 1000;

  private final FileSelection selection;
  private final ResolvedDataset dataset;
  private final DatasetIndex index;
  private final ScanSpec spec;
  private final @Nullable PushedAggregation aggregation;
  private final PredicateTranslator translator;
  private final StreamScan asStream;
  private final SparkContext spark;

  /** Spark filters a scan and asks for its batch on one thread, while others may do the same. */
  private final Map<Thread, Predicate> runtimeFilters = new ConcurrentHashMap<>();

  private CustomTaskMetric[] pruningMetrics = {};
  private @Nullable Statistics statistics;

  DatasetScan(
      FileSelection selection,
      DatasetIndex index,
      ScanSpec spec,
      @Nullable PushedAggregation aggregation,
      PredicateTranslator translator,
      StreamScan asStream) {
    this.aggregation = aggregation;
    this.asStream = asStream;
    this.selection = selection;
    this.dataset = selection.dataset();
    this.index = index;
    this.spec = spec;
    this.translator = translator;
    this.spark = asStream.session().sparkContext();
  }

  @Override
  public StructType readSchema() {
    return aggregation == null ? spec.output() : aggregation.schema();
  }

  @Override
  public String description() {

    return "%s %s, PushedFilters: [%s]%s"
        .formatted(
            spec.format().label(),
            spec.context().definition().resource(),
            StringUtils.abbreviate(PredicateText.of(selection.filter()), MAX_FILTER_TEXT),
            describeReduction());
  }

  private String describeReduction() {
    TopN top = spec.top();
    if (aggregation != null) {
      return ", " + aggregation.description();
    } else if (top != null) {
      return ", PushedTopN: ORDER BY %s LIMIT %d".formatted(top.keys(), top.rows());
    }
    return spec.limit() == Long.MAX_VALUE ? "" : ", PushedLimit: " + spec.limit();
  }

  /** Without this, Spark plans the splits just to find out, and before any runtime filter. */
  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public synchronized Statistics estimateStatistics() {
    if (statistics == null) {
      SizeEstimate size =
          SizeEstimate.of(
              dataset, new SparkCluster(spark), selection.listed().files(), readSchema());
      statistics = new Estimate(OptionalLong.of(size.bytes()), OptionalLong.of(size.rows()));
    }
    return statistics;
  }

  /** Spark resolves these against the scan's output, and fails on a nested one. */
  @Override
  public NamedReference[] filterAttributes() {
    Stream<ColumnPath> shown =
        aggregation == null
            ? Stream.of(readSchema().fieldNames()).map(ColumnPath::of)
            : aggregation.plainKeys();
    return shown
        .filter(path -> dataset.partitions().prunesBy(path) || isIndexed(path))
        .map(path -> Expressions.column(PredicateText.quote(path.last())))
        .toArray(NamedReference[]::new);
  }

  private boolean isIndexed(ColumnPath path) {
    return !index.segments().isEmpty()
        && spec.columns().stream()
            .anyMatch(column -> column.path().equals(path) && column.isScalar());
  }

  @Override
  public void filter(org.apache.spark.sql.connector.expressions.filter.Predicate[] predicates) {
    runtimeFilters.put(Thread.currentThread(), translator.translate(predicates).predicate());
  }

  /**
   * A runtime filter goes to the batch that Spark asks for next, and no further: another node of
   * the plan may share this scan and not that filter.
   */
  @Override
  public Batch toBatch() {
    Predicate filter = runtimeFilters.remove(Thread.currentThread());
    return new FilteredBatch(this, filter == null ? Predicate.all() : filter);
  }

  /** Spark calls this for a stream that was not loaded through {@code readStream}, as SQL's are. */
  @Override
  public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
    if (!selection.filter().equals(Predicate.all())) {
      throw new EsqlfedException(
          "This Spark pushed a filter to a stream, which would ignore it. Load the stream with readStream.");
    }
    return asStream.toMicroBatchStream(checkpointLocation);
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return ScanMetric.all();
  }

  @Override
  public synchronized CustomTaskMetric[] reportDriverMetrics() {
    return pruningMetrics.clone();
  }

  private synchronized InputPartition[] planTasks(Predicate filter) {
    ScanFiles files = selection.listed();
    if (!filter.equals(Predicate.all())) {
      files = files.prunedTo(dataset.partitions().prune(files.files(), filter));
    }
    var indexed = new IndexedScan(index, spec, files.files());
    List<InputPartition> tasks = new ArrayList<>();
    Remainder remainder = answer(indexed, filter, tasks).orElseGet(() -> indexed.prune(filter));
    pruningMetrics =
        new CustomTaskMetric[] {
          ScanMetric.FILES_PRUNED.at(files.skippedFiles()),
          ScanMetric.BYTES_PRUNED.at(files.skippedBytes()),
          ScanMetric.INDEX_FILES.at(remainder.skippedFiles()),
          ScanMetric.INDEX_CHUNKS.at(remainder.skippedChunks()),
          ScanMetric.INDEX_BYTES.at(remainder.skippedBytes())
        };
    WarningLog.logPlanning(spark, selection.warnings());
    Collections.addAll(
        tasks,
        ScanTask.planParts(
            spec, remainder.splits(), spark, spec.context().definition().hasErrorBudget()));
    if (aggregation != null && tasks.isEmpty()) {
      // A count of no files needs a task to say 0.
      tasks.add(new ScanTask(List.of(), 0, null));
    }
    return tasks.toArray(InputPartition[]::new);
  }

  /** Adds a task for the aggregates that the index has, and returns what they leave to be read. */
  private Optional<Remainder> answer(
      IndexedScan indexed, Predicate runtimeFilter, List<InputPartition> tasks) {
    if (aggregation == null
        || index.segments().isEmpty()
        || !spec.filter().equals(Predicate.all())
        || !dataset.partitions().evaluatesFully(runtimeFilter)) {
      return Optional.empty();
    }
    StructType schema = aggregation.schema();
    return KnownTotals.of(aggregation.partial(), dataset.partitions())
        .map(
            totals -> {
              IndexedScan.Answers answers = indexed.answer(totals.aggregates());
              tasks.add(new KnownGroups(schema, totals.groups(answers.files(), answers.totals())));
              return answers.remainder();
            });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DatasetScan that
        && spec.equals(that.spec)
        && Objects.equals(aggregation, that.aggregation)
        && selection.filter().equals(that.selection.filter());
  }

  @Override
  public int hashCode() {
    return Objects.hash(spec.context().definition(), selection.filter());
  }

  private record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private record FilteredBatch(DatasetScan scan, Predicate runtimeFilter) implements Batch {
    @Override
    public InputPartition[] planInputPartitions() {
      return scan.planTasks(runtimeFilter);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
      var rows =
          new BatchReader.BatchReaderFactory(scan.spec, ScanWarnings.registeredIn(scan.spark));
      return scan.aggregation == null
          ? rows
          : new AggregateReader.AggregateReaderFactory(rows, scan.aggregation.partial());
    }
  }
}
