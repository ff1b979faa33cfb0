package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema.FileColumn;
import java.util.ArrayList;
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
    declared.forEach(expansion::note);
    files.forEach(file -> expansion.note(ColumnPath.of(), file.schema().columns()));
    expansion.structs.removeAll(expansion.others);
    return expansion.structs.isEmpty() ? files : files.stream().map(expansion::expand).toList();
  }

  private void note(Column declared) {
    (declared.isParent() ? structs : others).add(names.key(declared.source()));
    if (joinsDottedNames && !declared.isRenamed()) {
      for (ColumnPath parent = declared.path().parent();
          parent.depth() > 0;
          parent = parent.parent()) {
        structs.add(names.key(parent));
      }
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
    List<FileColumn> expanded = new ArrayList<>();
    expand(ColumnPath.of(), file.schema().columns(), expanded);
    if (!joinsDottedNames) {
      return file.with(expanded);
    }
    // Joining can give one path to several of a file's keys.
    Map<ColumnPath, InferredType> merged = new LinkedHashMap<>();
    expanded.forEach(
        column -> merged.merge(column.path(), column.inferredType(), InferredType::merge));
    return file.with(
        merged.entrySet().stream()
            .map(entry -> new FileColumn(entry.getKey(), entry.getValue()))
            .toList());
  }

  private void expand(ColumnPath parent, List<FileColumn> columns, List<FileColumn> expanded) {
    for (FileColumn column : columns) {
      InferredType type = column.inferredType();
      var parentType = new ExactType(Column.PARENT_TYPE, type.hasValue());
      ColumnPath path =
          joinsDottedNames
              ? join(
                  parent, column.name(), struct -> expanded.add(new FileColumn(struct, parentType)))
              : parent.child(column.name());
      boolean isStruct = structs.contains(names.key(path));
      expanded.add(new FileColumn(path, isStruct ? parentType : type));
      if (isStruct) {
        expand(path, type.members(), expanded);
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
}
