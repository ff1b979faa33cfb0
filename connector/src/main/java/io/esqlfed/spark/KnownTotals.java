package io.esqlfed.spark;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Values;
import io.esqlfed.format.Aggregate;
import io.esqlfed.partition.FileField;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.read.aggregate.Operand;
import io.esqlfed.read.aggregate.PartialAggregation;
import io.esqlfed.schema.Column;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stands for an aggregation that statistics may answer: COUNT, MIN and MAX of columns, grouped only
 * by what is constant within a file.
 *
 * @param aggregates has one for each measure, and then the number of rows
 */
record KnownTotals(List<Operand> keys, List<Aggregate> aggregates, PartitionColumns table) {
  static Optional<KnownTotals> of(PartialAggregation aggregation, PartitionColumns table) {
    List<Aggregate> aggregates =
        aggregation.measures().stream()
            .flatMap(measure -> translate(measure, table.columns()).stream())
            .collect(Collectors.toCollection(ArrayList::new));
    if (aggregates.size() < aggregation.measures().size()
        || !aggregation.keys().stream()
            .allMatch(key -> key instanceof Operand.ColumnValue column && column.isConstant())) {
      return Optional.empty();
    }
    // A file without rows makes no group.
    aggregates.add(new Aggregate(Aggregate.Operation.ROWS, -1));
    return Optional.of(new KnownTotals(aggregation.keys(), aggregates, table));
  }

  private static Optional<Aggregate> translate(
      PartialAggregation.Measure measure, List<Column> columns) {
    if (measure.operand() == null) {
      return Optional.of(new Aggregate(Aggregate.Operation.ROWS, -1));
    } else if (measure.operation() != Aggregate.Operation.SUM
        && measure.operand() instanceof Operand.ColumnValue value
        && !value.isConstant()
        && Literals.isOrdered(value.type())) {
      int index = columns.stream().map(Column::path).toList().indexOf(value.path());
      return Optional.of(new Aggregate(measure.operation(), index));
    }
    return Optional.empty();
  }

  /**
   * Combines the totals of files, or of parts of them, into a row of keys and measures for each
   * group.
   */
  List<List<@Nullable Object>> groups(List<StoredFile> files, List<List<@Nullable Object>> totals) {
    Map<List<@Nullable Object>, List<@Nullable Object>> groups = new LinkedHashMap<>();
    if (keys.isEmpty()) {
      groups.put(List.of(), Aggregate.ofNoRows(aggregates));
    }
    int measures = aggregates.size() - 1;
    for (int i = 0; i < totals.size(); i++) {
      if (!Objects.equals(totals.get(i).get(measures), 0L)) {
        Aggregate.addTo(
            groups.computeIfAbsent(keysOf(files.get(i)), key -> Aggregate.ofNoRows(aggregates)),
            aggregates,
            totals.get(i));
      }
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    groups.forEach(
        (key, values) -> {
          List<@Nullable Object> row = new ArrayList<>(key);
          row.addAll(values.subList(0, measures));
          rows.add(row);
        });
    return rows;
  }

  private List<@Nullable Object> keysOf(StoredFile file) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Operand key : keys) {
      ColumnPath path = ((Operand.ColumnValue) key).path();
      FileField field = table.fileField(path);
      Object value =
          field == null ? table.constantsOf(file).keys().get(path.last()) : field.of(file);
      values.add(value instanceof Double real ? (Object) Values.withoutNegativeZero(real) : value);
    }
    return values;
  }
}
