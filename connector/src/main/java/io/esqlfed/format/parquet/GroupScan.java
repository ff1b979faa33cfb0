package io.esqlfed.format.parquet;

import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.page.FieldReader;
import io.esqlfed.format.parquet.page.GroupPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps through the batches of one row group, and tracks which columns have been fetched. */
final class GroupScan {
  /** A request costs about as much time as this many bytes, so less is fetched all at once. */
  private static final long WORTH_A_REQUEST = 1 << 20;

  private final GroupPlan plan;
  private final List<FieldReader> filtered;
  private final List<FieldReader> others;
  private final List<FieldReader> all;
  private Set<FieldReader> deferred;
  private long batchStart;
  private long batchEnd;
  private long runEnd;

  /**
   * Opens the readers and fetches the filter's columns. The others wait until a row matches.
   *
   * @param rows holds the rows that may match, or is null for all
   */
  GroupScan(
      RowGroup group, @Nullable BitSet rows, List<FieldReader> filtered, List<FieldReader> others)
      throws IOException {
    this.filtered = filtered;
    this.others = others;
    all = Stream.concat(filtered.stream(), others.stream()).toList();
    List<Chunk> chunks = new ArrayList<>();
    for (FieldReader reader : all) {
      chunks.addAll(reader.chunks(group));
    }
    plan = new GroupPlan(group, chunks, rows);
    for (FieldReader reader : all) {
      reader.open(plan);
    }
    boolean together = plan.chunkBytes() <= WORTH_A_REQUEST;
    FieldReader.fetchTogether(together ? all : filtered, group.fetcher());
    deferred = together ? Set.of() : new LinkedHashSet<>(others);
  }

  RowGroup group() {
    return plan.group();
  }

  /** Moves to the next batch of wanted rows, and returns its size, or 0 at the end. */
  int nextBatch(int maxRows) throws IOException {
    batchStart = batchEnd;
    if (batchStart >= runEnd) {
      batchStart = plan.nextWanted(batchStart);
      runEnd = plan.endOfRun(batchStart);
    }
    batchEnd = Math.min(runEnd, batchStart + Math.min(maxRows, plan.batchRows()));
    for (int i = 0; i < filtered.size() && batchStart < batchEnd; i++) {
      batchEnd = filtered.get(i).endOfRead(batchStart, batchEnd);
    }
    return (int) (batchEnd - batchStart);
  }

  /** Returns the batch row at which a read of the other columns must end to fit in memory. */
  int endOfPart(int firstRow) throws IOException {
    long end = batchEnd;
    for (FieldReader reader : others) {
      prepare(reader);
      end = reader.endOfRead(batchStart + firstRow, end);
    }
    return (int) (end - batchStart);
  }

  /** Returns the batch's first row, counted from the start of the row group. */
  long batchStart() {
    return batchStart;
  }

  /** Fetches all the deferred readers together when the first of them is needed. */
  void prepare(FieldReader reader) throws IOException {
    if (deferred.contains(reader)) {
      FieldReader.fetchTogether(List.copyOf(deferred), group().fetcher());
      deferred = Set.of();
    }
  }

  long bytesSkipped() {
    return Math.max(0, group().bytes() - all.stream().mapToLong(FieldReader::bytesFetched).sum());
  }
}
