package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Matches files' fields to columns that may have several names, as a renamed one has. */
public final class ColumnNames {
  private final List<Column> columns;
  private final List<Column> byName;
  private final List<Integer> owners;

  public ColumnNames(List<Column> columns) {
    this.columns = columns;
    byName = new ArrayList<>(columns);
    owners = new ArrayList<>(IntStream.range(0, columns.size()).boxed().toList());
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      for (ColumnPath other : column.otherSources()) {
        byName.add(column.withSource(other, column.valueFormats()));
        owners.add(i);
      }
    }
  }

  /** Returns the columns, and after them a copy for each other name, which has it as its source. */
  public List<Column> byName() {
    return byName;
  }

  /** Returns the index of the column that an entry of {@link #byName} stands for. */
  public int columnOf(int name) {
    return owners.get(name);
  }

  /**
   * Turns a binding of a file's fields to {@link #byName} into one to the columns.
   *
   * @throws EsqlfedException if the file has two names of one column
   */
  public int[] toColumns(int[] bound, String file) {
    Map<Integer, Integer> nameOf = new HashMap<>();
    int[] toColumns = bound.clone();
    for (int field = 0; field < bound.length; field++) {
      if (bound[field] == NameMatching.UNMATCHED) {
        continue;
      }
      toColumns[field] = columnOf(bound[field]);
      Integer earlier = nameOf.put(toColumns[field], bound[field]);
      if (earlier != null) {
        throw new EsqlfedException(
            "%s has both `%s` and `%s`, which mappings give as names of the one column `%s`. Declare a column for each, and choose between them in the query."
                .formatted(
                    file,
                    byName.get(earlier).source(),
                    byName.get(bound[field]).source(),
                    columns.get(toColumns[field]).name()));
      }
    }
    return toColumns;
  }

  /** Joins what the files show under a column's other names to what they show under its source. */
  List<MergedColumn> join(List<MergedColumn> merged, NameMatching names) {
    if (byName.size() == columns.size()) {
      return merged;
    }
    int[] bound =
        names.bindPaths(
            merged.stream().map(MergedColumn::source).toList(),
            byName.stream().map(Column::source).toList(),
            name -> true);
    List<Column> others = byName.subList(columns.size(), byName.size());
    List<MergedColumn> joined = new ArrayList<>();
    Map<Integer, Integer> positions = new HashMap<>();
    for (int i = 0; i < bound.length; i++) {
      MergedColumn found = merged.get(i);
      if (bound[i] == NameMatching.UNMATCHED) {
        // A declared struct has only its declared fields, under whichever name.
        if (others.stream().noneMatch(other -> names.isInside(found.source(), other.source()))) {
          joined.add(found);
        }
        continue;
      }
      int column = columnOf(bound[i]);
      Integer earlier = positions.putIfAbsent(column, joined.size());
      if (earlier == null) {
        joined.add(bound[i] == column ? found : found.named(columns.get(column).source()));
      } else {
        joined.set(earlier, joined.get(earlier).plus(found));
      }
    }
    return joined;
  }
}
