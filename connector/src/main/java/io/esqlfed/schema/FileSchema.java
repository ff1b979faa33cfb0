package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what inspecting one file found.
 *
 * @param columns are in the file's order, and a repeated header name appears twice. The list is
 *     empty when the file has no header or record, and the file then does not affect the schema.
 * @param estimatedRows is exact for Parquet and for text that was sampled whole
 * @param dialect says how the file is written, in a few words for {@code inspect=files}
 * @param text is null for a format that is not text
 */
public record FileSchema(
    List<FileColumn> columns,
    long estimatedRows,
    String dialect,
    List<Warning> warnings,
    @Nullable Text text)
    implements Serializable {

  /** Estimates the bytes of heap that this takes. */
  public long weight() {
    return columns.stream().mapToLong(FileColumn::weight).sum()
        + warnings.stream().mapToLong(warning -> warning.message().length()).sum();
  }

  public record FileColumn(ColumnPath path, InferredType inferredType) implements Serializable {
    public String name() {
      return path.dotted();
    }

    /** Estimates the bytes of heap that this takes, with its name and its slot in a list. */
    public int weight() {
      return 80 + name().length() + inferredType.weight();
    }
  }

  /**
   * Holds what the sample of a text file showed besides its columns.
   *
   * @param estimatedBytes is the length of all its text, after any decompression
   * @param isWhole is whether the sample held every record
   * @param hasMalformed is whether the sample skipped a malformed record
   * @param escapedHeader is the header of a CSV file whose backslashes proved to be escapes
   */
  public record Text(
      long estimatedBytes,
      boolean isWhole,
      boolean hasMalformed,
      @Nullable List<String> escapedHeader)
      implements Serializable {}
}
