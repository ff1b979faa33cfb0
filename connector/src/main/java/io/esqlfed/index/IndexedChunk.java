package io.esqlfed.index;

/** Refers to an entry that holds for a listed file. */
public record IndexedChunk(IndexSegment segment, int row, ColumnFit fit) {
  public ChunkHead head() {
    return segment.chunks().get(row);
  }
}
