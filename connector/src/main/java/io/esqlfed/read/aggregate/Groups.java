package io.esqlfed.read.aggregate;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Numbers the distinct combinations of keys from 0, and keeps the keys of each. */
final class Groups {
  private final List<Operand> operands;
  private final List<KeyIds> columns;

  /** Each of these numbers the pairs of the groups so far and one more column. */
  private final List<LongIds> pairs;

  private final List<Vector> keys;
  private int[] groups = new int[0];
  private int[] ofColumn = new int[0];
  private int size;

  Groups(List<Operand> operands, long maxGroups) {
    this.operands = operands;
    columns = operands.stream().map(key -> KeyIds.of(key.type(), maxGroups)).toList();
    pairs = operands.stream().skip(1).map(key -> new LongIds(maxGroups)).toList();
    keys = operands.stream().map(key -> Vector.of(key.type())).toList();
    clear();
  }

  /** Without keys there is always one group, since a count of no rows is 0 and not missing. */
  void clear() {
    size = keys.isEmpty() ? 1 : 0;
    columns.forEach(KeyIds::clear);
    pairs.forEach(KeyIds::clear);
    keys.forEach(Vector::reset);
  }

  int size() {
    return size;
  }

  /** Returns a vector for each key, with a row for each group. */
  List<Vector> keys() {
    return keys;
  }

  /** Returns the size of the strings that are held, each of which is also in a hash table. */
  long stringBytes() {
    long bytes = 0;
    for (Vector key : keys) {
      bytes += key instanceof BytesVector strings ? 2L * strings.ownedSize() : 0;
    }
    return bytes;
  }

  /** Returns each row's group, in an array that the next call reuses. */
  int[] assign(List<Vector> values, int rows) {
    if (groups.length < rows) {
      groups = new int[rows];
      ofColumn = new int[rows];
    }
    KeyIds last = null;
    for (int i = 0; i < columns.size(); i++) {
      assignColumn(i, values.get(i), rows, i == 0 ? groups : ofColumn);
      last = i == 0 ? columns.get(0) : pairs.get(i - 1);
      if (i > 0) {
        pairs.get(i - 1).assignPairs(groups, ofColumn, rows);
      }
    }
    for (int row = 0; last != null && size < last.size(); row++) {
      if (groups[row] == size) {
        append(values, row);
      }
    }
    return groups;
  }

  /** Adds another row with a group's keys, and returns it. Only {@link #clear} may follow. */
  int repeat(int group) {
    append(keys, group);
    return size - 1;
  }

  private void assignColumn(int i, Vector values, int rows, int[] ids) {
    if (operands.get(i) instanceof Operand.ColumnValue column && column.isConstant()) {
      columns.get(i).assign(values, 1, ids);
      Arrays.fill(ids, 1, rows, ids[0]);
    } else {
      columns.get(i).assign(values, rows, ids);
    }
  }

  private void append(List<Vector> values, int row) {
    for (int i = 0; i < keys.size(); i++) {
      keys.get(i).reserve(size + 1);
      keys.get(i).copyRow(size, values.get(i), row);
    }
    size++;
  }
}
