package io.esqlfed.format.parquet.page;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.parquet.encoding.Dictionary;
import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one leaf forwards through one chunk after another, with the same buffers. */
abstract class LeafReader {
  /** Rows this close are decoded along with those between them, which is faster than skipping. */
  private static final int MAX_GAP = 24;

  final ParquetField.Leaf leaf;
  final Workspace workspace;
  final PageDecoder page;

  /** The row of the row group that comes next. */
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

  /** Turns to a chunk, of which nothing is read yet. */
  void open(Chunk chunk, GroupPlan plan) {
    var window =
        new Window(plan.fetcher(), plan.wantedBytes(chunk), plan.shareOf(chunk), storedBuffer);
    pages = new ChunkPages(chunk, plan.indexOf(chunk), window, plan.fetcher().file().length());
    started = false;
    mayOverfill = plan.mayOverfill(chunk);
    batchShare = plan.batchShare();
    row = 0;
    forgetPage();
  }

  final ChunkPages pages() {
    return requireNonNull(pages);
  }

  /** The chunk's dictionary, which is empty if it has none. */
  final Dictionary start() throws IOException {
    if (!started) {
      page.start(pages());
      started = true;
    }
    return page.dictionary();
  }

  /** Only pages tell how large their rows are, so a large chunk is read about a page at a time. */
  final long endOfRead(long first, long end) throws IOException {
    if (!mayOverfill) {
      return end;
    }
    start();
    skipTo(first);
    return Math.min(end, first + Math.max(1, rowsThatFit(end - first, batchShare)));
  }

  /**
   * Reads the selected rows, of which there is one at least, of the batch that starts at that row.
   */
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

  /** Leaves the current page, if any. */
  abstract void forgetPage();

  /** Starts a batch, of which no row from {@code end} on is wanted. */
  abstract void begin(Vector out, int end);

  /** Moves to a row that will be read. */
  abstract void skipTo(long target) throws IOException;

  /** How many of the rows that come next can be read without copying much over that many bytes. */
  abstract long rowsThatFit(long wanted, long bytes) throws IOException;

  /** Reads the next rows into those indexes of the vector. */
  abstract void readRows(int from, int to) throws IOException;
}
