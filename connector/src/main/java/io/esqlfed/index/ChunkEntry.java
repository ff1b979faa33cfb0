package io.esqlfed.index;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds one row of a segment.
 *
 * @param schema is that of the chunk's whole file as JSON, or null if it was not or cannot be
 *     inferred
 * @param columns follows the segment's layout, and means nothing unless the chunk is clean
 */
public record ChunkEntry(ChunkHead head, @Nullable String schema, List<ColumnSummary> columns) {
  public ChunkEntry withSchema(@Nullable String json) {
    return new ChunkEntry(head, json, columns);
  }

  /** Estimates the bytes of heap that this takes. */
  public long weight() {
    return head.weight()
        + (schema == null ? 0 : schema.length())
        + columns.stream().mapToLong(ColumnSummary::weight).sum();
  }
}
