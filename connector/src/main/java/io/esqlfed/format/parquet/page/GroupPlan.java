package io.esqlfed.format.parquet.page;

import io.esqlfed.format.RecordSource;
import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.PageIndex;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decides which rows and bytes of a row group a scan will read. */
public final class GroupPlan {
  /** A task holds at most this much of a remote row group, plus one page per column. */
  private static final long REMOTE_BUDGET = 64 << 20;

  private final RowGroup group;

  private final @Nullable BitSet rows;
  private final Map<Integer, PageIndex> indexes = new HashMap<>();
  private final long chunkBytes;
  private final long decodedBytes;
  private final int chunkCount;

  /** Reads the page indexes that the plan needs. {@code rows} is null if all rows are wanted. */
  public GroupPlan(RowGroup group, List<Chunk> chunks, @Nullable BitSet rows) throws IOException {
    this.group = group;
    chunkCount = chunks.size();
    this.rows = rows;
    chunkBytes = chunks.stream().mapToLong(chunk -> chunk.range().length()).sum();
    decodedBytes = chunks.stream().mapToLong(GroupPlan::decodedBytes).sum();
    if (rows != null) {
      List<Chunk> indexed =
          chunks.stream().filter(chunk -> chunk.offsetIndex().isPresent()).toList();
      List<Slice> bytes =
          group
              .fetcher()
              .read(indexed.stream().map(chunk -> chunk.offsetIndex().orElseThrow()).toList());
      for (int i = 0; i < indexed.size(); i++) {
        indexes.put(indexed.get(i).leaf().index(), new PageIndex(indexed.get(i), bytes.get(i)));
      }
    }
  }

  public RowGroup group() {
    return group;
  }

  /** Returns the first wanted row at or after the given one, or else the row count. */
  public long nextWanted(long row) {
    if (rows == null) {
      return row;
    }
    int next = rows.nextSetBit((int) row);
    return next < 0 ? group.rows() : next;
  }

  /** Returns the exclusive end of the run of wanted rows that starts at the given one. */
  public long endOfRun(long row) {
    return rows == null ? group.rows() : rows.nextClearBit((int) row);
  }

  /** Returns how many rows of average size fit in a batch, and at least 1. */
  public long batchRows() {
    return Math.max(1, RecordSource.BATCH_BYTES / Math.max(1, decodedBytes / group.rows()));
  }

  /** Returns one chunk's share, in bytes, of the memory for a batch. */
  long batchShare() {
    return RecordSource.BATCH_BYTES / chunkCount;
  }

  /** Returns whether some rows of a chunk may be large enough to overfill a batch. */
  boolean mayOverfill(Chunk chunk) {
    boolean rowsVary =
        chunk.leaf().repetition() > 0 || chunk.leaf().stored().physical() == Type.BYTE_ARRAY;
    boolean isLarge = decodedBytes > RecordSource.BATCH_BYTES && decodedBytes(chunk) > batchShare();
    return rowsVary && (isLarge || chunk.sharesPrefixes());
  }

  /** A list of many equal values is small in its pages, but large in a vector. */
  private static long decodedBytes(Chunk chunk) {
    return Math.max(chunk.uncompressedBytes(), chunk.entries() * Long.BYTES);
  }

  /** Returns the stored size of all the chunks that may be read. */
  public long chunkBytes() {
    return chunkBytes;
  }

  @Nullable PageIndex indexOf(Chunk chunk) {
    return indexes.get(chunk.leaf().index());
  }

  /** Chunks get memory in proportion to their size, so that all run out at about the same row. */
  long fetchShare(Chunk chunk) {
    double fraction = Math.min(1, (double) REMOTE_BUDGET / Math.max(1, chunkBytes));
    return Math.min(REMOTE_BUDGET, (long) Math.ceil(fraction * chunk.range().length()));
  }

  /** Returns the byte ranges of the chunk's dictionary and of its pages with a wanted row. */
  List<ByteRange> wantedBytes(Chunk chunk) {
    PageIndex index = indexOf(chunk);
    if (index == null) {
      return List.of(chunk.range());
    }
    List<ByteRange> wanted = new ArrayList<>();
    if (index.start(0) > chunk.range().start()) {
      wanted.add(new ByteRange(chunk.range().start(), index.start(0)));
    }
    long nextRow = -1;
    for (int page = 0; page < index.size(); page++) {
      if (nextRow < index.firstRow(page)) {
        nextRow = nextWanted(index.firstRow(page));
      }
      if (nextRow < index.firstRow(page + 1)) {
        int last = wanted.size() - 1;
        boolean adjoins = last >= 0 && wanted.get(last).end() == index.start(page);
        long start = adjoins ? wanted.remove(last).start() : index.start(page);
        wanted.add(new ByteRange(start, index.start(page + 1)));
      }
    }
    return wanted;
  }
}
