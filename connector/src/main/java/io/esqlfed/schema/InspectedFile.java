package io.esqlfed.schema;

import java.util.List;

public record InspectedFile(String path, long length, FileSchema schema) {
  List<String> names() {
    return schema.columns().stream().map(FileSchema.FileColumn::name).toList();
  }
}
