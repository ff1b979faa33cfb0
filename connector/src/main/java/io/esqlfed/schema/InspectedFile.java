package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.List;
import java.util.function.Function;

public record InspectedFile(String path, long length, FileSchema schema) {
  /** Returns the same file with other columns. */
  public InspectedFile with(List<FileSchema.FileColumn> columns) {
    return new InspectedFile(
        path,
        length,
        new FileSchema(
            columns, schema.estimatedRows(), schema.dialect(), schema.warnings(), schema.text()));
  }

  List<String> names() {
    return names(ColumnPath::dotted);
  }

  List<String> names(Function<ColumnPath, String> spelling) {
    return schema.columns().stream().map(column -> spelling.apply(column.path())).toList();
  }
}
