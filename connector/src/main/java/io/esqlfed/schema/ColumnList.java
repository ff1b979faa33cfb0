package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.setting.SettingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Combines a SQL column list with mappings, both of which SHOW CREATE TABLE prints. */
final class ColumnList {
  private final Map<ColumnPath, Declaration> unused = new LinkedHashMap<>();
  private final List<Declaration> combined = new ArrayList<>();

  private ColumnList() {}

  /** Declares every listed column, and refuses a mapping that the list contradicts. */
  static List<Declaration> declare(StructType listed, List<Declaration> mappings) {
    var list = new ColumnList();
    Set<String> names = new HashSet<>(List.of(listed.fieldNames()));
    for (Declaration mapping : mappings) {
      boolean isField = !names.contains(mapping.toColumn(false).name());
      list.unused.put(mapping.toColumn(isField).path(), mapping);
    }
    list.addFields(ColumnPath.of(), listed);
    if (!list.unused.isEmpty()) {
      throw new SettingException(
          "The column list and mappings disagree on '%s'. Give only one of them"
              .formatted(list.unused.keySet().iterator().next()),
          "mappings");
    }
    return list.combined;
  }

  private void addFields(ColumnPath parent, StructType struct) {
    for (StructField field : struct.fields()) {
      ColumnPath path = parent.child(field.name());
      Declaration listed = Declaration.of(path, field);
      Declaration mapping = unused.get(path);
      if (mapping != null && mapping.type().type().equals(listed.type().type())) {
        unused.remove(path);
        combined.add(mapping.named(listed.name()));
      } else if (field.dataType() instanceof StructType inner
          && unused.keySet().stream().anyMatch(other -> other.isInside(path))) {
        addFields(path, inner);
      } else {
        combined.add(listed);
      }
    }
  }
}
