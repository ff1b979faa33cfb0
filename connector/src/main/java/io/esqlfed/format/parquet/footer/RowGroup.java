package io.esqlfed.format.parquet.footer;

import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;

/** Describes a row group, which stores one chunk for each leaf. */
public final class RowGroup {
  private final Footer footer;
  private final List<ColumnChunk> chunks;
  private final long firstRow;
  private final long rows;
  private final long midpoint;
  private final long bytes;

  RowGroup(Footer footer, org.apache.parquet.format.RowGroup group, long firstRow)
      throws IOException {
    long fileLength = footer.fetcher().file().length();
    this.footer = footer;
    this.firstRow = firstRow;
    chunks = group.getColumns();
    rows = group.getNum_rows();
    if (rows < 0) {
      throw new IOException("a row group has " + rows + " rows");
    }
    long start = chunks.isEmpty() ? 0 : fileLength;
    long end = 0;
    long total = 0;
    for (ColumnChunk chunk : chunks) {
      if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
        throw new UnsupportedFeature("it only describes data in " + chunk.getFile_path());
      } else if (chunk.isSetMeta_data()) {
        ByteRange range = Chunk.rangeOf(chunk.getMeta_data());
        // A midpoint outside the file would be in no split, so its rows would be lost silently.
        if (range.start() < 0 || range.end() <= range.start() || range.end() > fileLength) {
          throw new IOException("a column chunk lies outside the file");
        }
        start = Math.min(start, range.start());
        end = Math.max(end, range.end());
        total += range.length();
      }
    }
    midpoint = (start + end) / 2;
    bytes = total;
  }

  /** Returns how many rows of the file precede the row group. */
  public long firstRow() {
    return firstRow;
  }

  public long rows() {
    return rows;
  }

  /** Returns the offset that decides which split reads the row group. */
  long midpoint() {
    return midpoint;
  }

  /** Returns the stored size. */
  public long bytes() {
    return bytes;
  }

  public Chunk chunk(ParquetField.Leaf leaf) throws IOException {
    if (leaf.index() >= chunks.size()) {
      throw new IOException("a row group lacks the column " + leaf.name());
    }
    return new Chunk(chunks.get(leaf.index()), leaf, rows, footer.ordersByType(leaf));
  }

  public List<Chunk> chunks(ParquetField field) throws IOException {
    if (field instanceof ParquetField.Leaf leaf) {
      return List.of(chunk(leaf));
    }
    List<Chunk> all = new ArrayList<>();
    for (ParquetField child : field.children()) {
      all.addAll(chunks(child));
    }
    return all;
  }

  public Fetcher fetcher() {
    return footer.fetcher();
  }
}
