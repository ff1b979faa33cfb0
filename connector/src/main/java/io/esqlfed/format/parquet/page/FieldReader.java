package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.encoding.Dictionary;
import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one field, with all that is nested in it, into a vector of its raw type. */
public final class FieldReader {
  private final ParquetField root;
  private final List<LeafReader> leaves = new ArrayList<>();
  private final List<Assembler> assemblers = new ArrayList<>();

  public FieldReader(ParquetField field, Workspace workspace) {
    root = field;
    if (field instanceof ParquetField.Leaf leaf) {
      leaves.add(new FlatReader(leaf, workspace));
    } else {
      addLeaves(List.of(field), new int[0], workspace);
    }
  }

  private void addLeaves(List<ParquetField> path, int[] ordinals, Workspace workspace) {
    ParquetField field = path.get(path.size() - 1);
    if (field instanceof ParquetField.Leaf leaf) {
      var assembler = new Assembler(path, ordinals);
      assemblers.add(assembler);
      leaves.add(new NestedReader(leaf, assembler, workspace));
    }
    for (int child = 0; child < field.children().size(); child++) {
      List<ParquetField> longer = new ArrayList<>(path);
      longer.add(field.children().get(child));
      int[] further = Arrays.copyOf(ordinals, ordinals.length + 1);
      further[ordinals.length] = child;
      addLeaves(longer, further, workspace);
    }
  }

  /** Makes a leaf field remember what {@link #copyNulls} needs, for batches of that many rows. */
  public void keepLevels(int capacity) {
    ((FlatReader) leaves.get(0)).keepLevels(capacity);
  }

  /** Sets the nulls of a struct above this leaf field, for rows that the last read covered. */
  public void copyNulls(ParquetField struct, Selection rows, Vector out) {
    ((FlatReader) leaves.get(0)).copyNulls(struct, rows, out);
  }

  public List<Chunk> chunks(RowGroup group) throws IOException {
    return group.chunks(root);
  }

  /** Moves to a row group without reading anything yet. */
  public void open(GroupPlan plan) throws IOException {
    for (LeafReader reader : leaves) {
      reader.open(plan.group().chunk(reader.leaf), plan);
    }
  }

  /** Fetches the first bytes of open remote fields in one call, which merges nearby chunks. */
  public static void fetchTogether(List<FieldReader> readers, Fetcher fetcher) throws IOException {
    if (!fetcher.file().isRemote()) {
      return;
    }
    List<Window> windows = readers.stream().flatMap(FieldReader::windows).toList();
    List<List<ByteRange>> ranges = windows.stream().map(Window::firstRanges).toList();
    List<Slice> slices = fetcher.read(ranges.stream().flatMap(List::stream).toList());
    int taken = 0;
    for (int i = 0; i < windows.size(); i++) {
      int count = ranges.get(i).size();
      windows.get(i).hold(ranges.get(i), slices.subList(taken, taken + count));
      taken += count;
    }
  }

  private Stream<Window> windows() {
    return leaves.stream().map(reader -> reader.pages().window());
  }

  /** Returns how many bytes of the open row group this reader has fetched. */
  public long bytesFetched() {
    long bytes = 0;
    for (LeafReader reader : leaves) {
      bytes += Math.min(reader.pages().window().fetched(), reader.pages().chunk().range().length());
    }
    return bytes;
  }

  /** Returns a leaf field's dictionary in the open row group, which is empty if it has none. */
  public Dictionary dictionary() throws IOException {
    return leaves.get(0).start();
  }

  /** Returns the row, above {@code first}, at which a read must end to fit in memory. */
  public long endOfRead(long first, long end) throws IOException {
    long least = end;
    for (LeafReader reader : leaves) {
      least = reader.endOfRead(first, least);
    }
    return least;
  }

  /**
   * Reads the selected rows of a batch, and perhaps some between them. Batches must come in order.
   *
   * @param batchStart is the batch's first row in the row group
   * @param out must be reset and have room for the batch
   */
  public void read(long batchStart, Selection rows, Vector out) throws IOException {
    if (rows.size() == 0) {
      return;
    }
    for (LeafReader reader : leaves) {
      reader.read(batchStart, rows, out);
    }
    Map<Vector, Integer> entries = new HashMap<>();
    for (Assembler assembler : assemblers) {
      assembler.finish(entries);
    }
  }
}
