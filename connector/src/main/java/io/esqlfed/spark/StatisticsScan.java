package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Aggregate;
import io.esqlfed.metadata.StatisticsProbe;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.setting.Format;
import io.esqlfed.spark.internal.Rows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Holds the one row of an ungrouped COUNT, MIN or MAX that files' statistics give exactly. */
record StatisticsScan(Format format, StructType readSchema, InternalRow row) implements LocalScan {
  /** Returns empty if rows must be read, as they must to check an error budget or NOT NULL. */
  static Optional<StatisticsScan> of(
      Aggregation aggregation, FileSelection selection, SparkCluster cluster) {
    ResolvedDataset dataset = selection.dataset();
    if (!dataset.fileFormat().hasStatistics()
        || aggregation.groupByExpressions().length > 0
        || dataset.context().definition().hasErrorBudget()
        || dataset.columns().stream().anyMatch(Column::refusesNulls)) {
      return Optional.empty();
    }
    AggregateFunc[] functions = aggregation.aggregateExpressions();
    List<Aggregate> aggregates =
        Stream.of(functions).flatMap(f -> translate(f, dataset.columns()).stream()).toList();
    if (aggregates.size() < functions.length) {
      return Optional.empty();
    }
    ScanSpec spec =
        dataset.scanSpec(inputs(aggregates, dataset.columns()), Predicate.all(), Long.MAX_VALUE);
    return StatisticsProbe.aggregate(spec, cluster, selection.listed().files(), aggregates)
        .map(
            totals -> {
              WarningLog.logPlanning(cluster.context(), selection.warnings());
              return withRow(functions, aggregates, dataset, totals);
            });
  }

  private static StatisticsScan withRow(
      AggregateFunc[] functions,
      List<Aggregate> aggregates,
      ResolvedDataset dataset,
      List<@Nullable Object> totals) {
    List<Column> columns = dataset.columns();
    var schema = new StructType();
    @Nullable Object[] values = new Object[functions.length];
    for (int i = 0; i < functions.length; i++) {
      boolean isExtreme = !aggregates.get(i).isCount();
      DataType type =
          isExtreme ? columns.get(aggregates.get(i).column()).type() : DataTypes.LongType;
      Object total = totals.get(i);
      schema = schema.add(functions[i].describe(), type);
      values[i] = total == null ? null : Literals.toSpark(total, type);
    }
    return new StatisticsScan(dataset.format(), schema, Rows.of(values));
  }

  private static Optional<Aggregate> translate(AggregateFunc function, List<Column> columns) {
    if (function instanceof CountStar) {
      return Optional.of(new Aggregate(Aggregate.Operation.ROWS, -1));
    } else if (function instanceof Count count && !count.isDistinct()) {
      return over(Aggregate.Operation.COUNT, count.column(), columns);
    } else if (function instanceof Min min) {
      return over(Aggregate.Operation.MIN, min.column(), columns);
    } else if (function instanceof Max max) {
      return over(Aggregate.Operation.MAX, max.column(), columns);
    }
    return Optional.empty();
  }

  private static Optional<Aggregate> over(
      Aggregate.Operation kind, Expression operand, List<Column> columns) {
    if (operand instanceof NamedReference reference) {
      for (int i = 0; i < columns.size(); i++) {
        Column column = columns.get(i);
        if (column.path().equals(ColumnPath.of(reference.fieldNames()))
            && column.origin() != Column.Origin.PARTITION_KEY
            && Literals.isOrdered(column.type())) {
          return Optional.of(new Aggregate(kind, i));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the columns that a scan of the rows would have read. */
  private static StructType inputs(List<Aggregate> aggregates, List<Column> columns) {
    return ColumnTree.typeOf(
        aggregates.stream()
            .filter(aggregate -> aggregate.operation() != Aggregate.Operation.ROWS)
            .map(aggregate -> columns.get(aggregate.column()))
            .distinct()
            .toList());
  }

  @Override
  public InternalRow[] rows() {
    return new InternalRow[] {row};
  }

  @Override
  public String description() {
    return format.label() + " statistics, PushedAggregates: " + List.of(readSchema.fieldNames());
  }
}
