package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Holds what all the inspected files say of one column.
 *
 * @param source is its name in the first file that has it
 * @param fileTypes has one entry for each type that a file gave it, in order of appearance
 * @param lackingFiles counts the files that have no such column
 * @param lackingExample is the first of those files, or null if there is none
 */
public record MergedColumn(
    ColumnPath source,
    InferredType inferredType,
    List<FileType> fileTypes,
    int lackingFiles,
    @Nullable String lackingExample) {

  /**
   * Counts the files in which a column has one type.
   *
   * @param hasValue is whether any of them holds a value in the column
   * @param exampleFile is the first that holds a value, or else the first of them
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

  MergedColumn named(ColumnPath other) {
    return new MergedColumn(other, inferredType, fileTypes, lackingFiles, lackingExample);
  }

  /** Adds the files that have this column under another name. */
  MergedColumn plus(MergedColumn other) {
    // A struct's parent merges only with another parent.
    boolean isAlike = inferredType.getClass() == other.inferredType.getClass();
    int lacking = Math.max(0, lackingFiles - other.files());
    return new MergedColumn(
        source,
        isAlike ? inferredType.merge(other.inferredType) : inferredType,
        Stream.concat(fileTypes.stream(), other.fileTypes.stream()).toList(),
        lacking,
        lacking == 0 ? null : "one that has none of its names");
  }

  int files() {
    return fileTypes.stream().mapToInt(FileType::files).sum();
  }

  /** Returns the types of the files that hold a value, since only they affect the merged type. */
  List<FileType> withValues() {
    return fileTypes.stream().filter(FileType::hasValue).toList();
  }
}
