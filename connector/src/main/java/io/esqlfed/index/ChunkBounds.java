package io.esqlfed.index;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.format.ColumnStatistics;
import io.esqlfed.read.ScanSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.spark.sql.types.TimestampType;

/**
 * Gives the statistics of a scan's clean chunks, and reads a column of the index when it is first
 * needed.
 */
final class ChunkBounds {
  record BoundsProbe(IndexedColumn column) implements SegmentProbe<List<ColumnSummary>> {
    @Override
    public List<ColumnSummary> from(SegmentReader segment, DatasetContext context) {
      return segment.bounds(column);
    }

    @Override
    public long weighValue(List<ColumnSummary> summaries) {
      return summaries.stream().mapToLong(ColumnSummary::weight).sum();
    }
  }

  private final DatasetIndex index;
  private final List<IndexedChunk> chunks;
  private final List<IndexedColumn> columns;
  private final ScanSpec spec;
  private final IntPredicate read;
  private final Map<ColumnPath, Integer> indexes = new HashMap<>();
  private final Map<Integer, Map<IndexSegment, List<ColumnSummary>>> loaded = new HashMap<>();

  /** The chunks must hold for every column that is {@code read}. Nothing is known of the others. */
  ChunkBounds(DatasetIndex index, ScanSpec spec, List<IndexedChunk> chunks, IntPredicate read) {
    this.index = index;
    this.spec = spec;
    this.chunks = chunks;
    this.read = read;
    columns = IndexedColumn.of(spec.partitions());
    columns.forEach(column -> indexes.put(column.path(), indexes.size()));
  }

  /** Returns a column's index, or -1 if files do not fill it. */
  int indexOf(ColumnPath path) {
    return indexes.getOrDefault(path, -1);
  }

  IndexedColumn column(int column) {
    return columns.get(column);
  }

  ColumnStatistics of(IndexedChunk chunk, ColumnPath column) {
    return of(chunk, indexOf(column));
  }

  ColumnStatistics of(IndexedChunk chunk, int column) {
    long rows = chunk.head().rows();
    if (column < 0 || !read.test(column)) {
      return ColumnStatistics.unknown(rows);
    } else if (chunk.fit().positionOf(column) == ColumnFit.NOT_STORED) {
      return ColumnSummary.ofNulls(rows).toStatistics(rows, false);
    }
    List<ColumnSummary> summaries = loaded.computeIfAbsent(column, this::load).get(chunk.segment());
    return summaries == null
        ? ColumnStatistics.unknown(rows)
        : summaries.get(chunk.row()).toStatistics(rows, isShifted(chunk, column));
  }

  /** Returns whether the column may hold local times that were indexed in another zone. */
  boolean isShifted(IndexedChunk chunk, int column) {
    return spec.columns().get(column).type() instanceof TimestampType
        && !chunk.head().holdsIn(spec.context().zone().id());
  }

  private Map<IndexSegment, List<ColumnSummary>> load(int column) {
    List<IndexSegment> segments =
        chunks.stream()
            .filter(chunk -> chunk.fit().positionOf(column) != ColumnFit.NOT_STORED)
            .map(IndexedChunk::segment)
            .distinct()
            .toList();
    return index.probe(segments, new BoundsProbe(columns.get(column)));
  }
}
