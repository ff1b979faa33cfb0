package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the columns that are not declared. Declared names never change, so of two names that clash
 * in one struct, or at the top, the inferred one takes a suffix.
 */
final class InferredPaths {
  private final List<Column> declared;
  private final List<MergedColumn> merged;
  private final NameMatching names;
  private final boolean nests;
  private final Map<Integer, List<Integer>> undeclaredByParent = new HashMap<>();
  private final Map<Integer, ColumnPath> paths = new HashMap<>();

  private InferredPaths(
      List<Column> declared, List<MergedColumn> merged, boolean nests, NameMatching names) {
    this.declared = declared;
    this.merged = merged;
    this.nests = nests;
    this.names = names;
  }

  /**
   * Returns the paths by the columns' indexes. A declared struct has only its declared fields, so
   * its other fields get no path.
   *
   * @param readBy holds, for each merged column, the declared one that reads it
   */
  static Map<Integer, ColumnPath> of(
      List<Column> declared,
      List<MergedColumn> merged,
      int[] readBy,
      boolean nests,
      NameMatching names) {
    var naming = new InferredPaths(declared, merged, nests, names);
    Map<String, Integer> exact = new HashMap<>();
    Map<String, Integer> folded = new HashMap<>();
    for (int i = 0; i < merged.size(); i++) {
      ColumnPath source = merged.get(i).source();
      if (naming.isParent(i)) {
        exact.putIfAbsent(source.quoted(), i);
        folded.putIfAbsent(names.key(source.quoted()), i);
      }
      if (readBy[i] == NameMatching.UNMATCHED) {
        String struct = nests ? source.parent().quoted() : "";
        int parent =
            exact.getOrDefault(struct, folded.getOrDefault(names.key(struct), ColumnTree.ROOT));
        naming.undeclaredByParent.computeIfAbsent(parent, unused -> new ArrayList<>()).add(i);
      }
    }
    naming.nameFields(ColumnTree.ROOT, ColumnPath.of());
    return naming.paths;
  }

  private void nameFields(int parent, ColumnPath struct) {
    Map<String, String> taken = new LinkedHashMap<>();
    Set<String> implied = new HashSet<>();
    for (Column column : declared) {
      if (column.path().depth() > struct.depth()
          && (struct.depth() == 0 || names.isInside(column.path(), struct))) {
        String name = column.path().segments().get(struct.depth());
        if (taken.putIfAbsent(names.key(name), name) == null
            && column.path().depth() > struct.depth() + 1) {
          implied.add(names.key(name));
        }
      }
    }
    List<String> wanted = new ArrayList<>(taken.values());
    List<Integer> named = new ArrayList<>();
    for (int column : undeclaredByParent.getOrDefault(parent, List.of())) {
      ColumnPath source = merged.get(column).source();
      String name =
          merged
              .get(column)
              .inferredType()
              .suffixedName()
              .orElse(nests ? source.last() : source.dotted());
      if (isParent(column) && implied.remove(names.key(name))) {
        // Dotted declarations name fields of this very struct.
        name(column, struct.child(name));
      } else {
        wanted.add(name);
        named.add(column);
      }
    }
    List<String> distinct = names.distinct(wanted);
    for (int i = 0; i < named.size(); i++) {
      name(named.get(i), struct.child(distinct.get(taken.size() + i)));
    }
  }

  private void name(int column, ColumnPath path) {
    paths.put(column, path);
    if (isParent(column)) {
      nameFields(column, path);
    }
  }

  private boolean isParent(int column) {
    return nests && merged.get(column).inferredType().type().equals(Column.PARENT_TYPE);
  }
}
