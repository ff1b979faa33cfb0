package io.esqlfed.format.parquet.footer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;

/** Lists where the data pages of a chunk are, and which rows each holds. */
public final class PageIndex {
  private final Chunk chunk;
  private final List<PageLocation> pages;

  /** Reads the bytes of {@link Chunk#offsetIndex}. */
  public PageIndex(Chunk chunk, Slice offsetIndex) throws IOException {
    this.chunk = chunk;
    var index = new OffsetIndex();
    Thrift.read(offsetIndex, index);
    pages = index.getPage_locations();
    boolean isOrdered = !pages.isEmpty() && firstRow(0) == 0 && start(0) >= chunk.range().start();
    for (int page = 0; isOrdered && page < pages.size(); page++) {
      isOrdered = firstRow(page) <= firstRow(page + 1) && start(page) < start(page + 1);
    }
    if (!isOrdered) {
      throw new IOException("the page index of " + chunk.leaf().name() + " is out of order");
    }
  }

  public int size() {
    return pages.size();
  }

  /** Returns a page's first row in the row group, or the row count for page {@link #size}. */
  public long firstRow(int page) {
    return page < pages.size() ? pages.get(page).getFirst_row_index() : chunk.rows();
  }

  /** Returns a page's offset in the file, or the end of the chunk for page {@link #size}. */
  public long start(int page) {
    return page < pages.size() ? pages.get(page).getOffset() : chunk.range().end();
  }

  /** Reads the bytes of {@link Chunk#columnIndex} into the statistics of each page. */
  public List<Statistics> statistics(Slice columnIndex) throws IOException {
    var index = new ColumnIndex();
    Thrift.read(columnIndex, index);
    if (index.getNull_pagesSize() != size()
        || index.getMin_valuesSize() != size()
        || index.getMax_valuesSize() != size()) {
      throw new IOException("the page indexes of " + chunk.leaf().name() + " do not agree");
    }
    boolean hasNulls = index.getNull_countsSize() == size();
    List<Statistics> all = new ArrayList<>();
    for (int page = 0; page < size(); page++) {
      // Only the null count proves a page empty. With statistics off, parquet-mr flags all pages.
      var known =
          Statistics.withoutBounds(
              chunk.leaf(),
              firstRow(page + 1) - firstRow(page),
              hasNulls ? index.getNull_counts().get(page) : Statistics.UNKNOWN);
      all.add(
          chunk.ordersByType() && !index.getNull_pages().get(page)
              ? known.withBounds(
                  chunk.leaf().stored(),
                  index.getMin_values().get(page),
                  index.getMax_values().get(page),
                  false)
              : known);
    }
    return all;
  }
}
