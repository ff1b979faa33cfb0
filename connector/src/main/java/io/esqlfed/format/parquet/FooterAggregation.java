package io.esqlfed.format.parquet;

import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Statistics;
import io.esqlfed.schema.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Computes aggregates from statistics, if reading the file would give the same result. */
final class FooterAggregation {
  private final Footer footer;
  private final FileBinding binding;
  private final List<Aggregate> aggregates;
  private final List<BoundColumn> mayDropRows = new ArrayList<>();
  private boolean hasPartitionKey;

  FooterAggregation(
      Footer footer, ReadRequest request, ParquetFormat format, List<Aggregate> aggregates)
      throws IOException {
    this.footer = footer;
    this.aggregates = aggregates;
    binding = new FileBinding(footer, request, format);
    boolean skipsRows = format.definition().get(Settings.ERROR_MODE) == ErrorMode.SKIP_ROW;
    for (int i = 0; i < request.columns().size(); i++) {
      hasPartitionKey |=
          request.columns().get(i).origin() == Column.Origin.PARTITION_KEY && !binding.lacks(i);
      BoundColumn column = skipsRows ? binding.column(i, footer) : null;
      if (column != null && column.canFail()) {
        mayDropRows.add(column);
      }
    }
  }

  Optional<List<@Nullable Object>> compute() throws IOException {
    List<@Nullable Object> totals = Aggregate.ofNoRows(aggregates);
    for (RowGroup group : footer.rowGroups()) {
      if (!keepsEveryRow(group)) {
        return Optional.empty();
      }
      for (int i = 0; i < totals.size(); i++) {
        Optional<ValueRange> value = exactValue(aggregates.get(i), group);
        if (value.isEmpty()) {
          return Optional.empty();
        }
        totals.set(i, aggregates.get(i).combine(totals.get(i), value.get().min()));
      }
    }
    return Optional.of(totals);
  }

  private boolean keepsEveryRow(RowGroup group) throws IOException {
    for (NamedField unknown : binding.unknownFields()) {
      if (Presence.mayHoldValue(unknown.field(), List.of(group))) {
        return false;
      }
    }
    for (BoundColumn column : mayDropRows) {
      if (safeStatistics(column, group).isEmpty()) {
        return false;
      }
    }
    return !hasPartitionKey;
  }

  /** Returns a range of one value, or nothing if reading could differ or report a problem. */
  private Optional<ValueRange> exactValue(Aggregate aggregate, RowGroup group) throws IOException {
    if (aggregate.operation() == Aggregate.Operation.ROWS) {
      return Optional.of(ValueRange.of(group.rows()));
    }
    // If the file lacks the column, only the reader knows whether to warn and what fills it.
    BoundColumn column = binding.column(aggregate.column(), footer);
    if (column == null) {
      return Optional.empty();
    }
    return safeStatistics(column, group)
        .flatMap(
            statistics ->
                aggregate.operation() == Aggregate.Operation.COUNT
                    ? count(statistics, group)
                    : extreme(aggregate.operation(), column, statistics));
  }

  /** Returns the column's statistics if they prove that it has no bad value. */
  private static Optional<Statistics> safeStatistics(BoundColumn column, RowGroup group)
      throws IOException {
    Optional<ParquetField.Leaf> leaf = column.describedLeaf();
    return leaf.isEmpty()
        ? Optional.empty()
        : Optional.of(group.chunk(leaf.get()).statistics()).filter(new Bounds(column)::isSafe);
  }

  private static Optional<ValueRange> count(Statistics statistics, RowGroup group) {
    return statistics.nulls() == Statistics.UNKNOWN
        ? Optional.empty()
        : Optional.of(ValueRange.of(group.rows() - statistics.nulls()));
  }

  private static Optional<ValueRange> extreme(
      Aggregate.Operation kind, BoundColumn column, Statistics statistics) {
    if (!statistics.mayHoldValue()) {
      return Optional.of(ValueRange.of(null));
    }
    // Statistics of floating-point numbers leave out NaN, and widen a zero to both signs.
    if (!statistics.isExact() || column.describedLeaf().orElseThrow().stored().isFloating()) {
      return Optional.empty();
    }
    ValueRange range = new Bounds(column).of(statistics);
    return Optional.ofNullable(kind == Aggregate.Operation.MIN ? range.min() : range.max())
        .map(ValueRange::of);
  }
}
