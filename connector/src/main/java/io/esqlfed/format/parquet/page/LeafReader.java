package io.esqlfed.format.parquet.page;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.parquet.encoding.Dictionary;
import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one leaf forwards through one chunk after another, with the same buffers. */
abstract class LeafReader {
  /** Rows this close are decoded with the rows between them, which is faster than skipping. */
  private static final int MAX_GAP = 24;

  final ParquetField.Leaf leaf;
  final Workspace workspace;
  final PageDecoder page;

  /** Holds the next row to read, counted from the start of the row group. */
  long row;

  private final PageBuffer storedBuffer = new PageBuffer();
  private @Nullable ChunkPages pages;
  private boolean started;
  private boolean mayOverfill;
  private long batchShare;

  LeafReader(ParquetField.Leaf leaf, Workspace workspace) {
    this.leaf = leaf;
    this.workspace = workspace;
    page = new PageDecoder(leaf, workspace);
  }

  /** Moves to a chunk without reading anything yet. */
  void open(Chunk chunk, GroupPlan plan) {
    Fetcher fetcher = plan.group().fetcher();
    var window = new Window(fetcher, plan.wantedBytes(chunk), plan.fetchShare(chunk), storedBuffer);
    pages = new ChunkPages(chunk, plan.indexOf(chunk), window, fetcher.file().length());
    started = false;
    mayOverfill = plan.mayOverfill(chunk);
    batchShare = plan.batchShare();
    row = 0;
    forgetPage();
  }

  final ChunkPages pages() {
    return requireNonNull(pages);
  }

  /** Starts the chunk if needed, and returns its dictionary, which is empty if it has none. */
  final Dictionary start() throws IOException {
    if (!started) {
      page.start(pages());
      started = true;
    }
    return page.dictionary;
  }

  /** Only pages show how large their rows are, so a large chunk is read about a page at a time. */
  final long endOfRead(long first, long end) throws IOException {
    if (!mayOverfill) {
      return end;
    }
    start();
    skipTo(first);
    return Math.min(end, first + Math.max(1, rowsThatFit(end - first, batchShare)));
  }

  /** Reads the selected rows of a batch. At least one row must be selected. */
  final void read(long batchStart, Selection rows, Vector out) throws IOException {
    start();
    int size = rows.size();
    int end = rows.row(size - 1) + 1;
    begin(out, end);
    int next = 0;
    while (next < size) {
      int first = rows.row(next);
      next = end - first <= 2 * (size - next) ? size : endOfRun(rows, next);
      skipTo(batchStart + first);
      readRows(first, rows.row(next - 1) + 1);
    }
  }

  private static int endOfRun(Selection rows, int from) {
    int next = from + 1;
    while (next < rows.size() && rows.row(next) - rows.row(next - 1) <= MAX_GAP) {
      next++;
    }
    return next;
  }

  abstract void forgetPage();

  /** Starts a batch in which no row from {@code end} on is wanted. */
  abstract void begin(Vector out, int end);

  abstract void skipTo(long target) throws IOException;

  /** Returns how many of the next rows can be read while copying at most about {@code bytes}. */
  abstract long rowsThatFit(long wanted, long bytes) throws IOException;

  /** Reads the next rows into those indexes of the vector. */
  abstract void readRows(int from, int to) throws IOException;
}
