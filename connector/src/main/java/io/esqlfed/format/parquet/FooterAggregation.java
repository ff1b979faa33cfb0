package io.esqlfed.format.parquet;

import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.ColumnStatistics;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.RowGroup;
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
      // If the file lacks a column, only the reader knows whether to warn and what fills it.
      Optional<List<@Nullable Object>> values =
          Aggregate.ofPart(
              aggregates,
              group.rows(),
              column -> statistics(binding.column(column, footer), group));
      if (values.isEmpty()) {
        return Optional.empty();
      }
      Aggregate.addTo(totals, aggregates, values.get());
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
      if (!statistics(column, group).isSafe()) {
        return false;
      }
    }
    return !hasPartitionKey;
  }

  private static ColumnStatistics statistics(@Nullable BoundColumn column, RowGroup group)
      throws IOException {
    return column == null || column.describedLeaf().isEmpty()
        ? ColumnStatistics.unknown(group.rows())
        : new Bounds(column)
            .of(group.chunk(column.describedLeaf().get()).statistics(), group.rows());
  }
}
