package io.esqlfed.spark;

import io.esqlfed.filter.Predicate;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexedScan;
import io.esqlfed.metadata.StatisticsProbe;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.aggregate.PartialAggregation;
import io.esqlfed.schema.Column;
import io.esqlfed.spark.internal.Rows;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of a COUNT, MIN or MAX that footers or the index give exactly.
 *
 * @param source says which of them it was
 */
record StatisticsScan(String source, PushedAggregation aggregation, List<InternalRow> groups)
    implements LocalScan {
  /** The rows are part of the query's plan, so they must be few. */
  private static final int MAX_GROUPS = 100_000;

  /** Returns empty if any rows must be read. */
  static Optional<StatisticsScan> of(
      PartialAggregation aggregation,
      FileSelection selection,
      SparkCluster cluster,
      DatasetIndex index) {
    ResolvedDataset dataset = selection.dataset();
    List<StoredFile> files = selection.listed().files();
    if (!aggregation.keys().isEmpty() && files.size() > MAX_GROUPS) {
      return Optional.empty();
    }
    ScanSpec spec = dataset.scanSpec(aggregation.inputs(), Predicate.all(), Long.MAX_VALUE);
    boolean hasFooters = dataset.fileFormat().hasStatistics();
    return KnownTotals.of(aggregation, dataset.partitions())
        .flatMap(
            totals ->
                hasFooters
                    ? fromFooters(totals, spec, files, cluster)
                    : fromIndex(totals, spec, files, index))
        .map(
            groups -> {
              WarningLog.logPlanning(cluster.context(), selection.warnings());
              var pushed = PushedAggregation.of(aggregation);
              return new StatisticsScan(
                  dataset.format().label() + (hasFooters ? " statistics" : " index"),
                  pushed,
                  groups.stream().map(group -> rowOf(group, pushed.schema())).toList());
            });
  }

  /** Footers do not show what an error budget or NOT NULL would find. */
  private static Optional<List<List<@Nullable Object>>> fromFooters(
      KnownTotals totals, ScanSpec spec, List<StoredFile> files, SparkCluster cluster) {
    return spec.context().definition().hasErrorBudget()
            || spec.columns().stream().anyMatch(Column::refusesNulls)
        ? Optional.empty()
        : StatisticsProbe.aggregate(spec, cluster, files, totals.aggregates())
            .map(values -> totals.groups(files, values));
  }

  private static Optional<List<List<@Nullable Object>>> fromIndex(
      KnownTotals totals, ScanSpec spec, List<StoredFile> files, DatasetIndex index) {
    return index.segments().isEmpty()
        ? Optional.empty()
        : Optional.of(new IndexedScan(index, spec, files).answer(totals.aggregates()))
            .filter(answers -> answers.remainder().splits().isEmpty())
            .map(answers -> totals.groups(answers.files(), answers.totals()));
  }

  private static InternalRow rowOf(List<@Nullable Object> group, StructType schema) {
    @Nullable Object[] values = new Object[schema.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = group.get(i);
      values[i] = value == null ? null : Literals.toSpark(value, schema.fields()[i].dataType());
    }
    return Rows.of(values);
  }

  @Override
  public StructType readSchema() {
    return aggregation.schema();
  }

  @Override
  public InternalRow[] rows() {
    return groups.toArray(InternalRow[]::new);
  }

  @Override
  public String description() {
    return source + ", " + aggregation.description();
  }
}
