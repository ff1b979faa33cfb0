package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * Holds the schema of a file, or of several with like columns.
 *
 * @param path is that of the first file
 * @param length is that of all the files together
 */
public record InspectedFile(String path, long length, FileSchema schema, int files)
    implements Serializable {
  public InspectedFile(String path, long length, FileSchema schema) {
    this(path, length, schema, 1);
  }

  static int count(List<InspectedFile> inspected) {
    return inspected.stream().mapToInt(InspectedFile::files).sum();
  }

  /** Returns the same file with other columns. */
  public InspectedFile with(List<FileSchema.FileColumn> columns) {
    return new InspectedFile(
        path,
        length,
        new FileSchema(
            columns, schema.estimatedRows(), schema.dialect(), schema.warnings(), schema.text()),
        files);
  }

  List<String> names() {
    return names(ColumnPath::dotted);
  }

  List<String> names(Function<ColumnPath, String> spelling) {
    return schema.columns().stream().map(column -> spelling.apply(column.path())).toList();
  }
}
