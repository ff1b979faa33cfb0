package io.esqlfed.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;

/** Marks cells of a batch by row and column. It costs next to nothing while none is marked. */
public final class CellMarks {
  private final BitSet rows = new BitSet();
  private final Map<Integer, BitSet> rowsByColumn = new TreeMap<>();

  public void mark(int row, int column) {
    rows.set(row);
    rowsByColumn.computeIfAbsent(column, unused -> new BitSet()).set(row);
  }

  /** Returns the marked columns of a row, in ascending order. */
  public List<Integer> columnsOf(int row) {
    if (!rows.get(row)) {
      return List.of();
    }
    List<Integer> columns = new ArrayList<>();
    rowsByColumn.forEach(
        (column, marked) -> {
          if (marked.get(row)) {
            columns.add(column);
          }
        });
    return columns;
  }

  public void forEachRow(int column, IntConsumer action) {
    BitSet marked = rowsByColumn.get(column);
    if (marked != null) {
      marked.stream().forEach(action);
    }
  }

  public void clear() {
    rows.clear();
    rowsByColumn.clear();
  }
}
