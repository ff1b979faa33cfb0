package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.CellMarks;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RescuedFields;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reports the keys that match no column, and holds a batch's values of them if the scan rescues
 * those.
 */
final class UnknownKeys {
  /** Beyond this many, a name may be reported again. */
  private static final int MAX_REMEMBERED = 10_000;

  private record KeptValue(ColumnPath path, long cell) {}

  private final TextBuffer buffer;
  private final CellBatch batch;
  private final ReadObserver observer;
  private final boolean rescues;
  private final Set<String> reported = new HashSet<>();
  private final Map<Integer, List<KeptValue>> valuesByRow = new HashMap<>();

  /** These arrays and maps have an unknown key inside, and are rescued whole. */
  private final CellMarks collections = new CellMarks();

  UnknownKeys(TextBuffer buffer, CellBatch batch, ReadObserver observer, boolean rescues) {
    this.buffer = buffer;
    this.batch = batch;
    this.observer = observer;
    this.rescues = rescues;
  }

  void startFile() {
    reported.clear();
  }

  void startBatch() {
    valuesByRow.clear();
    collections.clear();
  }

  void foundInRecord(int row, JsonKey key, long cell) {
    if (rescues) {
      valuesByRow
          .computeIfAbsent(row, unused -> new ArrayList<>(2))
          .add(new KeptValue(key.path, cell));
    } else {
      key.field.isUnreported = false;
    }
    report(row, key.field.path);
  }

  void foundInColumn(int row, int column, ColumnPath path) {
    if (rescues) {
      collections.mark(row, column);
    }
    report(row, path);
  }

  List<Integer> collectionsOf(int row) {
    return collections.columnsOf(row);
  }

  void rescue(int row, RescuedFields out) {
    if (!valuesByRow.isEmpty()) {
      valuesByRow
          .getOrDefault(row, List.of())
          .forEach(value -> put(value.path(), value.cell(), out));
    }
  }

  /** Rescues a value as the record wrote it, except that a string is escaped anew. */
  void put(ColumnPath path, long cell, RescuedFields out) {
    if (Cell.kind(cell) == Cell.JSON_STRING) {
      out.putString(path, Cell.text(buffer.bytes(), cell));
    } else if (!Cell.isNull(cell)) {
      out.putJson(path, Cell.text(buffer.bytes(), cell));
    }
  }

  private void report(int row, ColumnPath path) {
    if (reported.size() == MAX_REMEMBERED) {
      reported.clear();
    }
    String name = path.dotted();
    if (reported.add(name)) {
      observer.unknownField(batch.recordPosition(buffer, row), name);
    }
  }
}
