package io.esqlfed.indexing;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.index.ChunkEntry;
import io.esqlfed.index.ChunkHead;
import io.esqlfed.index.ColumnSummary;
import io.esqlfed.index.SegmentLayout;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.Split;
import io.esqlfed.read.SplitReader;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads a chunk with every check that any query could make, and summarizes it. A chunk is read as a
 * split, so it owns exactly the records that a query's split over its range will.
 */
final class ChunkReader implements Closeable {
  private static final int MAX_PROBLEM_LENGTH = 300;

  private final ScanSpec spec;
  private final SegmentLayout layout;

  /**
   * Holds each column's place in a batch: the ordinal of its top-level column, and then of each
   * field.
   */
  private final List<List<Integer>> places;

  private SplitReader reader;
  private Selection values = new Selection(0);
  private @Nullable String problem;

  /** The scan must have the whole table as its output, and no filter. */
  ChunkReader(ScanSpec spec, SegmentLayout layout) {
    this.spec = spec;
    this.layout = layout;
    places = spec.columns().stream().map(column -> placeOf(column.path())).toList();
    reader = newReader();
  }

  /**
   * Reads the records that start in a split, and returns them as a chunk that ends at the next
   * record and has no schema yet.
   */
  ChunkEntry read(FileBytes bytes, Split split) throws IOException {
    List<ColumnSummarizer> columns =
        IntStream.range(0, places.size())
            .mapToObj(
                i ->
                    new ColumnSummarizer(
                        layout.columns().get(i).hasBounds(), layout.filtered().contains(i)))
            .toList();
    problem = null;
    long rescued = reader.count(Counter.RESCUED_ROWS);
    long rows = 0;
    long end = bytes.length();
    try {
      reader.open(bytes, split, spec.partitions().constantsOf(split.file()));
      while (reader.next()) {
        rows += reader.batch().numRows();
        summarize(reader.batch(), columns);
      }
      long next = reader.nextSplitStart();
      end = next < split.range().end() ? end : Math.min(next, end);
      if (reader.count(Counter.RESCUED_ROWS) > rescued) {
        noteProblem("some data is rescued");
      }
    } catch (EsqlfedException e) {
      // Where the damage ends is unknown, so the rest of the file is one chunk.
      noteProblem(
          e instanceof DamagedFileException damage
              ? damage.problem()
              : String.valueOf(e.getMessage()));
      reader.close();
      reader = newReader();
    }
    String zone =
        columns.stream().anyMatch(ColumnSummarizer::dependsOnZone)
            ? spec.context().zone().id().getId()
            : null;
    return new ChunkEntry(
        new ChunkHead(split.file(), new ByteRange(split.range().start(), end), rows, problem, zone),
        null,
        columns.stream()
            .map(column -> problem == null ? column.toSummary() : ColumnSummary.ofNulls(0))
            .toList());
  }

  private void summarize(ColumnarBatch batch, List<ColumnSummarizer> columns) {
    int rows = batch.numRows();
    if (values.capacity() < rows) {
      values = new Selection(rows);
    }
    for (int column = 0; problem == null && rows > 0 && column < places.size(); column++) {
      values.selectAll(rows);
      List<Integer> place = places.get(column);
      var vector = (Vector) batch.column(place.get(0));
      // A field is null wherever a struct around it is.
      for (int ordinal : place.subList(1, place.size())) {
        values.removeNullsOf(vector);
        vector = vector.getChild(ordinal);
      }
      values.removeNullsOf(vector);
      columns.get(column).add(vector, rows, values);
    }
  }

  private List<Integer> placeOf(ColumnPath path) {
    List<Integer> ordinals = new ArrayList<>();
    DataType type = spec.output();
    for (String name : path.segments()) {
      var struct = (StructType) type;
      int ordinal = struct.fieldIndex(name);
      ordinals.add(ordinal);
      type = struct.fields()[ordinal].dataType();
    }
    return ordinals;
  }

  private SplitReader newReader() {
    return new SplitReader(
        spec.fileFormat(),
        spec,
        ScanListener.ofRejects(
            reject ->
                noteProblem(
                    reject.column() == null
                        ? reject.reason()
                        : reject.column() + ": " + reject.reason())));
  }

  private void noteProblem(String found) {
    if (problem == null) {
      problem = StringUtils.abbreviate(found, MAX_PROBLEM_LENGTH);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
