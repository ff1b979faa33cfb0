package io.esqlfed.schema;

import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What inspecting one file found.
 *
 * @param columns in the file's order; a header's repeated name stands twice. Empty when the file
 *     holds no header or record, and so has no say.
 * @param estimatedRows exact for Parquet and for text that was sampled whole
 * @param dialect how the file is written, in a few words for {@code inspect=files}
 * @param text null for a format that is not text
 */
public record FileSchema(
    List<FileColumn> columns,
    long estimatedRows,
    String dialect,
    List<Warning> warnings,
    @Nullable Text text)
    implements Serializable {

  /** A column under the file's own name for it. */
  public record FileColumn(ColumnPath path, InferredType inferredType) implements Serializable {
    public String name() {
      return path.dotted();
    }
  }

  /**
   * What the sample of a text file showed beside its columns.
   *
   * @param estimatedBytes the length of all its text, after any decompression
   * @param isWhole whether the sample held every record
   * @param escapedHeader the header of a CSV file that proved its backslashes to be escapes
   */
  public record Text(long estimatedBytes, boolean isWhole, @Nullable List<String> escapedHeader)
      implements Serializable {}
}
