package io.esqlfed.index;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.NameMatching;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Knows the names in one file. It ignores case and how dots nest, so it errs only towards presence.
 */
final class FileKeys {
  /** Holds each name, and each struct that its dots may imply. */
  private final Set<String> names = new HashSet<>();

  /** The schema does not say what lies inside the values of these names. */
  private final Set<String> opaque = new HashSet<>();

  FileKeys(FileSchema schema) {
    add("", schema.columns());
  }

  private void add(String prefix, List<FileColumn> columns) {
    for (FileColumn column : columns) {
      String name = prefix + NameMatching.IGNORE_CASE.key(column.name());
      names.add(name);
      names.addAll(ColumnPath.of(name).parents());
      List<FileColumn> members = column.inferredType().members();
      if (members.isEmpty() && column.inferredType().hasValue()) {
        opaque.add(name);
      }
      add(name + ".", members);
    }
  }

  boolean mayHave(String source) {
    String name = NameMatching.IGNORE_CASE.key(source);
    return names.contains(name)
        || ColumnPath.of(name).parents().stream().anyMatch(opaque::contains);
  }
}
