package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.SortKey;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.FieldPruning;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.TopN;
import io.esqlfed.read.aggregate.PartialAggregation;
import io.esqlfed.spark.PredicateTranslator.Translation;
import io.esqlfed.spark.internal.CurrentQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.NullOrdering;
import org.apache.spark.sql.connector.expressions.SortDirection;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownTopN;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes what Spark pushes down: columns, filters, a limit, a top-N, or aggregates. */
final class DatasetScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownV2Filters,
        SupportsPushDownLimit,
        SupportsPushDownTopN,
        SupportsPushDownAggregates {
  private final ResolvedDataset dataset;
  private final SparkCluster cluster;
  private final StreamScan asStream;
  private final DatasetIndex index;
  private final Map<ColumnPath, DataType> fileColumns;
  private final PredicateTranslator translator;
  private final PredicateTranslator rowTranslator;
  private final AggregateTranslator aggregateTranslator;
  private final QueryScans query = QueryScans.addScan();

  private StructType output;
  private Predicate[] pushed = {};
  private boolean filtersRows;
  private long limit = Long.MAX_VALUE;
  private @Nullable TopN top;
  private boolean declinesAggregates;
  private @Nullable PartialAggregation candidate;
  private @Nullable PushedAggregation aggregation;
  private @Nullable FileSelection selection;
  private @Nullable Scan totals;

  DatasetScanBuilder(StreamScan asStream, SparkCluster cluster, DatasetIndex index) {
    this.asStream = asStream;
    this.index = index;
    this.dataset = asStream.dataset();
    this.cluster = cluster;
    this.fileColumns = references(false);
    this.translator = new PredicateTranslator(references(true));
    this.rowTranslator = new PredicateTranslator(fileColumns);
    this.aggregateTranslator = new AggregateTranslator(dataset.partitions());
    this.output = dataset.schema();
  }

  @Override
  public void pruneColumns(StructType required) {
    output = FieldPruning.outputFor(required, dataset.partitions(), dataset.context().definition());
  }

  /**
   * Keeps the filters that pruning or the readers evaluate exactly, which frees Spark to push a
   * limit or an aggregate. In a join they all go back too, because Spark prunes the other side at
   * run time only if it sees a filter on this one.
   */
  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    boolean mayJoin = query.mayJoin(cluster.context());
    List<Predicate> useful = new ArrayList<>();
    List<Predicate> residual = new ArrayList<>();
    for (Predicate predicate : predicates) {
      Translation translation = translator.translate(predicate);
      if (translation.isUseful()) {
        useful.add(predicate);
      }
      boolean prunesExactly =
          translation.exact() && dataset.partitions().evaluatesFully(translation.predicate());
      filtersRows |= !prunesExactly;
      if (mayJoin || !(prunesExactly || rowTranslator.translate(predicate).exact())) {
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
  public boolean pushTopN(SortOrder[] orders, int rows) {
    List<SortKey> keys = Stream.of(orders).flatMap(order -> sortKey(order).stream()).toList();
    if (totals != null || keys.size() < orders.length || rows < 1 || rows > TopN.MAX_ROWS) {
      return false;
    }
    top = new TopN(keys, rows);
    return true;
  }

  /** Spark applies a limit or a top-N again, to the rows of all tasks. */
  @Override
  public boolean isPartiallyPushed() {
    return true;
  }

  /** If this fails on an AVG, Spark calls it again with a SUM and a COUNT in its place. */
  @Override
  public boolean supportCompletePushDown(Aggregation offered) {
    declinesAggregates |= !new AverageCheck(selection(), cluster).allowsRewriting(offered);
    candidate =
        aggregateTranslator
            .translate(offered)
            .filter(partial -> !mayLoseZeroCounts(partial))
            .orElse(null);
    totals =
        candidate == null || filtersRows
            ? null
            : StatisticsScan.of(candidate, selection(), cluster, index).orElse(null);
    return totals != null;
  }

  /** Spark has just called {@link #supportCompletePushDown} with the same aggregation. */
  @Override
  public boolean pushAggregation(Aggregation offered) {
    if (totals == null && candidate != null && !declinesAggregates) {
      aggregation = PushedAggregation.of(candidate);
    }
    return totals != null || aggregation != null;
  }

  @Override
  public Scan build() {
    if (totals != null) {
      return totals;
    } else if (aggregation != null) {
      pruneColumns(aggregation.partial().inputs());
    }
    ScanSpec spec =
        dataset.scanSpec(output, rowTranslator.translate(pushed).predicate(), limit).withTop(top);
    OverwriteCheck.run(selection().listed().files(), cluster.context());
    return new DatasetScan(selection(), index, spec, aggregation, translator, asStream);
  }

  /**
   * Spark turns a correlated subquery into a grouped one, and later looks in it for a COUNT to
   * learn that a missing group means 0. A pushed COUNT is no longer there, so that 0 would be NULL.
   */
  private static boolean mayLoseZeroCounts(PartialAggregation partial) {
    return !partial.keys().isEmpty()
        && partial.measures().stream().anyMatch(measure -> measure.operation().isCount())
        && CurrentQuery.isOptimisingSubquery();
  }

  private Optional<SortKey> sortKey(SortOrder order) {
    if (!(order.expression() instanceof NamedReference reference)) {
      return Optional.empty();
    }
    var column = ColumnPath.of(reference.fieldNames());
    return Optional.ofNullable(fileColumns.get(column))
        .filter(Literals::isOrdered)
        .map(
            type ->
                new SortKey(
                    column,
                    order.direction() == SortDirection.DESCENDING,
                    order.nullOrdering() == NullOrdering.NULLS_FIRST));
  }

  /** The scan lists once, even if it first tried to compute an aggregate from footers. */
  private FileSelection selection() {
    if (selection == null) {
      selection =
          new FileSelection(dataset, translator.translate(pushed).predicate(), query.listings());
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
