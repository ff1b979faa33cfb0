package io.esqlfed.index;

import io.esqlfed.format.parquet.table.CheckedTableWriter;
import io.esqlfed.format.parquet.table.TableColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Gathers entries, and stores them as a segment whenever they would outgrow one. */
public final class SegmentWriter {
  /** The entries of a segment take at most about this much memory, which a task must hold. */
  public static final long MAX_WEIGHT = 32 << 20;

  private final IndexFolder folder;
  private final SegmentLayout layout;
  private final List<ChunkEntry> entries = new ArrayList<>();
  private long weight;

  public SegmentWriter(IndexFolder folder, SegmentLayout layout) {
    this.folder = folder;
    this.layout = layout;
  }

  public void add(ChunkEntry entry) {
    long more = entry.weight();
    if (weight + more > MAX_WEIGHT) {
      flush();
    }
    entries.add(entry);
    weight += more;
  }

  public void flush() {
    if (entries.isEmpty()) {
      return;
    }
    List<TableColumn> columns = new ArrayList<>(headColumns());
    Map<Integer, Long> filterBytes = new HashMap<>();
    for (int position = 0; position < layout.columns().size(); position++) {
      columns.add(column(SegmentField.NULLS, position, ColumnSummary::nulls));
      if (layout.columns().get(position).hasBounds()) {
        columns.add(column(SegmentField.MIN, position, summary -> toStored(summary.min())));
        columns.add(column(SegmentField.MAX, position, summary -> toStored(summary.max())));
      }
      if (layout.filtered().contains(position)) {
        TableColumn filters = column(SegmentField.BLOOM, position, ColumnSummary::filter);
        columns.add(filters);
        filterBytes.put(
            position,
            filters.values().stream()
                .mapToLong(filter -> filter instanceof byte[] bits ? bits.length : 0)
                .sum());
      }
    }
    folder.addSegment(
        CheckedTableWriter.write(new SegmentHeader(layout, filterBytes, weight).toJson(), columns));
    entries.clear();
    weight = 0;
  }

  private List<TableColumn> headColumns() {
    return List.of(
        column(SegmentField.PATH, entry -> entry.head().file().path()),
        column(SegmentField.SIZE, entry -> entry.head().file().length()),
        column(SegmentField.MODIFIED_NANOS, entry -> entry.head().file().modifiedNanos()),
        column(SegmentField.ETAG, entry -> entry.head().file().etag()),
        column(SegmentField.START, entry -> entry.head().range().start()),
        column(SegmentField.END, entry -> entry.head().range().end()),
        column(SegmentField.ROWS, entry -> entry.head().rows()),
        column(SegmentField.PROBLEM, entry -> entry.head().problem()),
        column(SegmentField.TIME_ZONE, entry -> entry.head().zone()),
        column(SegmentField.SCHEMA, ChunkEntry::schema));
  }

  private TableColumn column(SegmentField field, Function<ChunkEntry, @Nullable Object> value) {
    return new TableColumn(field.column(), field.type(), valuesOf(value));
  }

  private TableColumn column(
      SegmentField field, int position, Function<ColumnSummary, @Nullable Object> value) {
    return new TableColumn(
        field.column(position),
        field.type(layout.columns().get(position)),
        valuesOf(entry -> value.apply(entry.columns().get(position))));
  }

  private List<@Nullable Object> valuesOf(Function<ChunkEntry, @Nullable Object> value) {
    List<@Nullable Object> values = new ArrayList<>();
    entries.forEach(entry -> values.add(value.apply(entry)));
    return values;
  }

  private static @Nullable Object toStored(@Nullable Object bound) {
    if (bound instanceof UTF8String text) {
      return text.getBytes();
    }
    return bound instanceof BigDecimal decimal ? decimal.toPlainString() : bound;
  }
}
