package io.esqlfed.index;

import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.parquet.table.SplitBlockFilters;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a filter's values in the Bloom filters of some chunks. The driver reads and caches a
 * column's filters if they fit, and otherwise tasks test them and return only the outcome.
 */
final class BloomLookups {
  /** The filters of one column may take this fraction of {@code cache_size}. */
  private static final int CACHE_SHARE = 4;

  record FiltersProbe(IndexedColumn column) implements SegmentProbe<List<@Nullable Object>> {
    @Override
    public List<@Nullable Object> from(SegmentReader segment, DatasetContext context) {
      return segment.filters(column);
    }

    @Override
    public long weighValue(List<@Nullable Object> filters) {
      return filters.stream()
          .mapToLong(filter -> filter instanceof byte[] bits ? 24 + bits.length : 8)
          .sum();
    }
  }

  /** Finds for each set of hashes the rows that may hold one of them. It always runs in a job. */
  record LookupProbe(IndexedColumn column, List<List<Long>> hashes)
      implements SegmentProbe<List<BitSet>> {
    @Override
    public List<BitSet> from(SegmentReader segment, DatasetContext context) {
      return test(segment.filters(column));
    }

    List<BitSet> test(List<@Nullable Object> filters) {
      List<BitSet> hits = new ArrayList<>();
      for (List<Long> sought : hashes) {
        var rows = new BitSet();
        for (int row = 0; row < filters.size(); row++) {
          rows.set(
              row,
              !(filters.get(row) instanceof byte[] bits)
                  || SplitBlockFilters.mayHoldAny(bits, sought));
        }
        hits.add(rows);
      }
      return hits;
    }

    @Override
    public long bytesParsed(long fileLength) {
      return Integer.MAX_VALUE;
    }

    @Override
    public long weighValue(List<BitSet> hits) {
      return hits.stream().mapToLong(BitSet::size).sum() / Byte.SIZE
          + 24 * hashes.stream().mapToLong(List::size).sum();
    }
  }

  private final DatasetIndex index;
  private final ChunkBounds bounds;

  /** Conditions are told apart by identity, because hashing a long IN list is slow. */
  private final IdentityHashMap<Predicate.Condition, Map<IndexSegment, BitSet>> hits =
      new IdentityHashMap<>();

  BloomLookups(
      DatasetIndex index, ChunkBounds bounds, Predicate filter, List<IndexedChunk> chunks) {
    this.index = index;
    this.bounds = bounds;
    List<IndexSegment> segments = chunks.stream().map(IndexedChunk::segment).distinct().toList();
    conditionsOf(filter)
        .filter(
            condition ->
                !condition.soughtValues().isEmpty() && bounds.indexOf(condition.column()) >= 0)
        .collect(
            Collectors.groupingBy(condition -> bounds.column(bounds.indexOf(condition.column()))))
        .forEach((column, conditions) -> lookUp(column, conditions, segments));
  }

  /** Returns false only if the chunk has none of the values that the condition seeks. */
  boolean mayMatch(IndexedChunk chunk, Predicate.Condition condition) {
    BitSet rows = hits.getOrDefault(condition, Map.of()).get(chunk.segment());
    return rows == null
        || rows.get(chunk.row())
        || bounds.isShifted(chunk, bounds.indexOf(condition.column()));
  }

  private static Stream<Predicate.Condition> conditionsOf(Predicate filter) {
    return filter instanceof Predicate.Condition condition
        ? Stream.of(condition)
        : filter.terms().stream().flatMap(BloomLookups::conditionsOf);
  }

  private void lookUp(
      IndexedColumn column, List<Predicate.Condition> conditions, List<IndexSegment> candidates) {
    List<IndexSegment> segments =
        candidates.stream().filter(segment -> segment.layout().hasFilter(column)).toList();
    var lookup =
        new LookupProbe(
            column,
            conditions.stream()
                .map(
                    condition ->
                        condition.soughtValues().stream().map(SplitBlockFilters::hash).toList())
                .toList());
    long bytes =
        segments.stream()
            .mapToLong(
                segment ->
                    segment
                        .header()
                        .filterBytes()
                        .getOrDefault(segment.layout().columns().indexOf(column), 0L))
            .sum();
    Map<IndexSegment, List<BitSet>> found = new HashMap<>();
    if (bytes > index.context().limits().cacheSize() / CACHE_SHARE) {
      found.putAll(index.probe(segments, lookup));
    } else {
      index
          .probe(segments, new FiltersProbe(column))
          .forEach((segment, filters) -> found.put(segment, lookup.test(filters)));
    }
    for (int i = 0; i < conditions.size(); i++) {
      Map<IndexSegment, BitSet> bySegment = new HashMap<>();
      for (Map.Entry<IndexSegment, List<BitSet>> entry : found.entrySet()) {
        bySegment.put(entry.getKey(), entry.getValue().get(i));
      }
      hits.put(conditions.get(i), bySegment);
    }
  }
}
