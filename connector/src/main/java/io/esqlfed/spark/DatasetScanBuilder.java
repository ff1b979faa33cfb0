package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.FieldPruning;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.spark.PredicateTranslator.Translation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes what Spark pushes down: columns, filters, a limit, or aggregates. */
final class DatasetScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownV2Filters,
        SupportsPushDownLimit,
        SupportsPushDownAggregates {
  private final ResolvedDataset dataset;
  private final SparkCluster cluster;
  private final StreamScan asStream;
  private final PredicateTranslator translator;

  private StructType output;
  private Predicate[] pushed = {};
  private long limit = Long.MAX_VALUE;
  private @Nullable FileSelection selection;
  private @Nullable Scan totals;

  DatasetScanBuilder(StreamScan asStream, SparkCluster cluster) {
    this.asStream = asStream;
    this.dataset = asStream.dataset();
    this.cluster = cluster;
    this.translator = new PredicateTranslator(references(true));
    this.output = dataset.schema();
  }

  @Override
  public void pruneColumns(StructType required) {
    output = FieldPruning.outputFor(required, dataset.partitions(), dataset.context().definition());
  }

  /**
   * A filter on folders and {@code _file} alone is fully evaluated by pruning, which frees Spark to
   * push a limit or an aggregate. Any other goes back to Spark too, so readers need only be
   * conservative.
   */
  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    List<Predicate> useful = new ArrayList<>();
    List<Predicate> residual = new ArrayList<>();
    for (Predicate predicate : predicates) {
      Translation translation = translator.translate(predicate);
      if (translation.isUseful()) {
        useful.add(predicate);
      }
      if (!translation.exact() || !dataset.partitions().evaluatesFully(translation.predicate())) {
        residual.add(predicate);
      }
    }
    pushed = useful.toArray(Predicate[]::new);
    return residual.toArray(Predicate[]::new);
  }

  /** Spark only prints these, and fails on some. The scan's description shows the filter. */
  @Override
  public Predicate[] pushedPredicates() {
    return new Predicate[0];
  }

  /** Each task stops at the limit, and Spark applies it to their sum. */
  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  @Override
  public boolean supportCompletePushDown(Aggregation aggregation) {
    totals = StatisticsScan.of(aggregation, selection(), cluster).orElse(null);
    return totals != null;
  }

  /** Spark has just called {@link #supportCompletePushDown}. Partial pushdown is unsupported. */
  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    return totals != null;
  }

  @Override
  public Scan build() {
    if (totals != null) {
      return totals;
    }
    var rowFilter = new PredicateTranslator(references(false)).translate(pushed).predicate();
    ScanSpec spec = dataset.scanSpec(output, rowFilter, limit);
    OverwriteCheck.run(selection().listed().files(), cluster.context());
    return new DatasetScan(selection(), spec, translator, asStream);
  }

  /** The scan lists once, even if it first tried to compute an aggregate from footers. */
  private FileSelection selection() {
    if (selection == null) {
      selection = new FileSelection(dataset, translator.translate(pushed).predicate());
    }
    return selection;
  }

  /** Returns the columns that files fill and, if asked, those that are constant within a file. */
  private Map<ColumnPath, DataType> references(boolean withConstants) {
    Map<ColumnPath, DataType> references = new HashMap<>();
    PartitionColumns table = dataset.partitions();
    table.columns().forEach(column -> references.put(column.path(), column.type()));
    references.putAll(table.constants());
    references.keySet().removeIf(path -> !withConstants && table.isConstant(path));
    return references;
  }
}
