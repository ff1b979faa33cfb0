package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What all the inspected files say of one column.
 *
 * @param source the name in the first file that has it
 * @param inferredType pooled over the files
 * @param fileTypes one for each type that a file gave it, in order of appearance
 * @param lackingFiles how many of the files have no such column
 * @param lackingExample the first of those
 */
public record MergedColumn(
    ColumnPath source,
    InferredType inferredType,
    List<FileType> fileTypes,
    int lackingFiles,
    @Nullable String lackingExample) {

  /**
   * The files in which a column has one type.
   *
   * @param hasValue whether any of them holds a value there, and so has a say
   * @param exampleFile the first that does, or else the first of them
   */
  public record FileType(DataType type, boolean hasValue, int files, String exampleFile) {
    FileType plus(FileType later) {
      String example = hasValue || !later.hasValue ? exampleFile : later.exampleFile;
      return new FileType(type, hasValue || later.hasValue, files + later.files, example);
    }

    String describe() {
      return type.sql() + " in " + exampleFile;
    }
  }

  /** How many of the files have this column. */
  int files() {
    return fileTypes.stream().mapToInt(FileType::files).sum();
  }

  /** The sightings that have a say in the type. */
  List<FileType> withValues() {
    return fileTypes.stream().filter(FileType::hasValue).toList();
  }
}
