package io.esqlfed.indexing;

import io.esqlfed.index.ChunkEntry;
import io.esqlfed.index.ColumnFit;
import io.esqlfed.index.ColumnSummary;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.index.IndexSegment;
import io.esqlfed.index.IndexedChunk;
import io.esqlfed.index.SegmentLayout;
import io.esqlfed.index.SegmentWriter;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Drops the entries that no longer count, and merges small segments. */
final class Compaction {
  /**
   * Says what to keep of a segment.
   *
   * @param positions has the segment's position for each column of the new layout
   */
  record KeptRows(StoredFile segment, BitSet rows, List<Integer> positions, long weight)
      implements Serializable {}

  private Compaction() {}

  /** Leaves only those chunks in the segments. */
  static void run(
      IndexFolder folder,
      SegmentLayout layout,
      List<IndexSegment> segments,
      List<IndexedChunk> wanted,
      Cluster cluster) {
    Map<IndexSegment, List<IndexedChunk>> bySegment =
        wanted.stream().collect(Collectors.groupingBy(IndexedChunk::segment));
    List<List<KeptRows>> bins = new ArrayList<>();
    Set<StoredFile> mustChange = new HashSet<>();
    for (IndexSegment segment : segments) {
      List<IndexedChunk> kept = bySegment.getOrDefault(segment, List.of());
      if (kept.isEmpty()) {
        folder.storage().delete(segment.file().path());
        continue;
      } else if (kept.size() < segment.chunks().size()
          || hasSpareFilters(segment.layout(), layout)) {
        mustChange.add(segment.file());
      } else if (segment.header().weight() >= SegmentWriter.MAX_WEIGHT / 2) {
        continue;
      }
      KeptRows rows = rowsOf(segment, kept, layout);
      if (bins.isEmpty()
          || weightOf(bins.get(bins.size() - 1)) + rows.weight() > SegmentWriter.MAX_WEIGHT) {
        bins.add(new ArrayList<>());
      }
      bins.get(bins.size() - 1).add(rows);
    }
    bins.removeIf(bin -> bin.size() == 1 && !mustChange.contains(bin.get(0).segment()));
    cluster.run(bins, new MergeJob(folder, layout));
  }

  private static boolean hasSpareFilters(SegmentLayout stored, SegmentLayout wanted) {
    return stored.filtered().stream()
        .anyMatch(position -> !wanted.hasFilter(stored.columns().get(position)));
  }

  private static KeptRows rowsOf(
      IndexSegment segment, List<IndexedChunk> kept, SegmentLayout layout) {
    var rows = new BitSet();
    kept.forEach(chunk -> rows.set(chunk.row()));
    return new KeptRows(
        segment.file(),
        rows,
        IntStream.range(0, layout.columns().size())
            .mapToObj(kept.get(0).fit()::positionOf)
            .toList(),
        segment.header().weight() * kept.size() / segment.chunks().size());
  }

  private static long weightOf(List<KeptRows> bin) {
    return bin.stream().mapToLong(KeptRows::weight).sum();
  }

  /** Writes each bin as a new segment, and only then deletes its old ones. */
  private record MergeJob(IndexFolder folder, SegmentLayout layout)
      implements Cluster.Job<List<KeptRows>, Boolean> {
    @Override
    public List<Boolean> run(List<List<KeptRows>> bins) {
      for (List<KeptRows> bin : bins) {
        var writer = new SegmentWriter(folder, layout);
        for (KeptRows kept : bin) {
          SegmentCheck.entriesOf(folder.storage(), kept.segment())
              .ifPresent(
                  entries ->
                      kept.rows().stream()
                          .forEach(row -> writer.add(inLayout(entries.get(row), kept))));
        }
        writer.flush();
        bin.forEach(kept -> folder.storage().delete(kept.segment().path()));
      }
      return List.of();
    }

    private static ChunkEntry inLayout(ChunkEntry entry, KeptRows kept) {
      ColumnSummary absent = ColumnSummary.ofNulls(entry.head().rows());
      return new ChunkEntry(
          entry.head(),
          entry.schema(),
          kept.positions().stream()
              .map(
                  position ->
                      position == ColumnFit.NOT_STORED ? absent : entry.columns().get(position))
              .toList());
    }
  }
}
