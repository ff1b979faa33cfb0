package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema.FileColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Replaces each struct in the files by a parent and a column for each field, so that fields are
 * merged, pruned and filtered as any column is. A name is a struct only if it is one in every file
 * where it has a value, and is not declared as something else.
 */
public final class StructExpansion {
  private final NameMatching names;
  private final boolean joinsDottedNames;
  private final Set<String> structs = new HashSet<>();
  private final Set<String> others = new HashSet<>();

  private StructExpansion(NameMatching names, boolean joinsDottedNames) {
    this.names = names;
    this.joinsDottedNames = joinsDottedNames;
  }

  /**
   * With {@code joinsDottedNames}, the name {@code a.b} becomes a field of any struct {@code a}.
   */
  public static List<InspectedFile> apply(
      List<InspectedFile> files,
      List<Column> declared,
      NameMatching names,
      boolean joinsDottedNames) {
    var expansion = new StructExpansion(names, joinsDottedNames);
    new ColumnNames(declared).byName().forEach(expansion::note);
    files.forEach(file -> expansion.note(ColumnPath.of(), file.schema().columns()));
    expansion.structs.removeAll(expansion.others);
    return expansion.structs.isEmpty() ? files : files.stream().map(expansion::expand).toList();
  }

  private void note(Column declared) {
    (declared.isParent() ? structs : others).add(names.key(declared.source()));
    if (joinsDottedNames && !declared.isRenamed()) {
      declared.path().ancestors().forEach(parent -> structs.add(names.key(parent)));
    }
  }

  private void note(ColumnPath parent, List<FileColumn> columns) {
    for (FileColumn column : columns) {
      ColumnPath path = parent.child(column.name());
      List<FileColumn> members = column.inferredType().members();
      if (!members.isEmpty()) {
        structs.add(names.key(path));
        note(path, members);
      } else if (column.inferredType().hasValue()) {
        others.add(names.key(path));
      }
    }
  }

  private InspectedFile expand(InspectedFile file) {
    List<Placed> placed = new ArrayList<>();
    expand(ColumnPath.of(), false, file.schema().columns(), placed);
    return file.with(
        joinsDottedNames
            ? merge(placed)
            : placed.stream().map(each -> new FileColumn(each.path(), each.type())).toList());
  }

  /** Holds a column, and whether a dotted name brought it into its struct. */
  private record Placed(ColumnPath path, InferredType type, boolean isJoined) {}

  private void expand(
      ColumnPath parent, boolean isInJoined, List<FileColumn> columns, List<Placed> placed) {
    for (FileColumn column : columns) {
      InferredType type = column.inferredType();
      var parentType = new ExactType(Column.PARENT_TYPE, type.hasValue());
      ColumnPath path =
          joinsDottedNames
              ? join(
                  parent, column.name(), struct -> placed.add(new Placed(struct, parentType, true)))
              : parent.child(column.name());
      boolean isJoined = isInJoined || path.depth() > parent.depth() + 1;
      boolean isStruct = structs.contains(names.key(path));
      placed.add(new Placed(path, isStruct ? parentType : type, isJoined));
      if (isStruct) {
        expand(path, isJoined, type.members(), placed);
      }
    }
  }

  /** Splits the name at each dot that ends the name of a struct, and reports those structs. */
  private ColumnPath join(ColumnPath parent, String name, Consumer<ColumnPath> entered) {
    ColumnPath inner = parent;
    int start = 0;
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      ColumnPath prefix = inner.child(name.substring(start, dot));
      if (structs.contains(names.key(prefix))) {
        entered.accept(prefix);
        inner = prefix;
        start = dot + 1;
      }
    }
    return inner.child(name.substring(start));
  }

  /** Merges each joined column with the one that has its path, or else its path in another case. */
  private List<FileColumn> merge(List<Placed> placed) {
    Set<ColumnPath> nested = new HashSet<>();
    Map<String, ColumnPath> byKey = new HashMap<>();
    for (Placed each : placed) {
      if (!each.isJoined()) {
        nested.add(each.path());
        byKey.putIfAbsent(names.key(each.path()), each.path());
      }
    }
    Map<ColumnPath, InferredType> merged = new LinkedHashMap<>();
    for (Placed each : placed) {
      ColumnPath path =
          nested.contains(each.path())
              ? each.path()
              : byKey.computeIfAbsent(names.key(each.path()), key -> each.path());
      merged.merge(path, each.type(), InferredType::merge);
    }
    return merged.entrySet().stream()
        .map(entry -> new FileColumn(entry.getKey(), entry.getValue()))
        .toList();
  }
}
