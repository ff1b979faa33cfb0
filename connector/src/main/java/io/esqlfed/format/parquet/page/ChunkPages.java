package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.PageIndex;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.parquet.footer.Thrift;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column chunk. A skipped page is not decompressed. */
final class ChunkPages {
  /** Old parquet-mr leaves the dictionary's header out of a chunk's size (PARQUET-816). */
  private static final int SIZE_SLACK = 100;

  /** A header is seldom longer, but it may hold statistics of any length. */
  private static final int USUAL_HEADER = 256;

  private static final int MAX_HEADER = 16 << 20;

  private final Chunk chunk;
  private final @Nullable PageIndex index;
  private final Window window;
  private final long limit;
  private long position;
  private int indexedPage;

  /** Holds the header that ends at {@link #position}, or null until it has been read. */
  private @Nullable PageHeader header;

  ChunkPages(Chunk chunk, @Nullable PageIndex index, Window window, long fileLength) {
    this.chunk = chunk;
    this.index = index;
    this.window = window;
    position = chunk.range().start();
    limit = Math.min(chunk.range().end() + SIZE_SLACK, fileLength);
  }

  Chunk chunk() {
    return chunk;
  }

  Window window() {
    return window;
  }

  boolean hasNext() {
    return header != null || position < chunk.range().end();
  }

  /** Returns whether the chunk has a page index, in which case no row spans two pages. */
  boolean isIndexed() {
    return index != null;
  }

  /** Returns false if the index shows that the chunk starts with data, which may be skipped. */
  boolean mayStartWithDictionary() {
    return index == null || index.start(0) > chunk.range().start();
  }

  /** Seeks forward by index to a row's page. Returns that page's first row, or -1 for no move. */
  long seek(long row) {
    if (index == null) {
      return -1;
    }
    while (index.firstRow(indexedPage + 1) <= row) {
      indexedPage++;
    }
    if (index.start(indexedPage) < position) {
      return -1;
    }
    position = index.start(indexedPage);
    header = null;
    return index.firstRow(indexedPage);
  }

  PageHeader peek() throws IOException {
    if (header == null) {
      if (!hasNext()) {
        throw new IOException(
            "a chunk of " + chunk.leaf().name() + " has fewer rows than it claims");
      }
      header = readHeader();
    }
    return header;
  }

  void skip() throws IOException {
    int size = peek().getCompressed_page_size();
    position += size;
    header = null;
  }

  /** Consumes the next page and returns its stored bytes, which are valid until the next call. */
  Slice take() throws IOException {
    PageHeader page = peek();
    int size = page.getCompressed_page_size();
    Slice bytes = window.at(position, size).first(size);
    skip();
    if (page.isSetCrc()) {
      var crc = new CRC32();
      crc.update(bytes.array(), bytes.start(), size);
      if ((int) crc.getValue() != page.getCrc()) {
        throw new IOException("a page of " + chunk.leaf().name() + " fails its checksum");
      }
    }
    return bytes;
  }

  private PageHeader readHeader() throws IOException {
    int most = (int) Math.min(limit - position, MAX_HEADER);
    Slice bytes = window.at(position, 1);
    while (true) {
      try {
        var page = new PageHeader();
        int length = Thrift.read(bytes.first(Math.min(bytes.length(), most)), page);
        position += length;
        return checked(page);
      } catch (Thrift.Unparsable e) {
        if (bytes.length() >= most) {
          throw e;
        }
        bytes =
            window.at(position, (int) Math.min(Math.max(bytes.length() * 4L, USUAL_HEADER), most));
      }
    }
  }

  private PageHeader checked(PageHeader page) throws IOException {
    int stored = page.getCompressed_page_size();
    int size = page.getUncompressed_page_size();
    if (stored < 0
        || stored > Math.min(limit - position, PageBuffer.MAX_SIZE)
        || size < 0
        || size > Math.min(Decompressor.maxSize(chunk.codec(), stored), PageBuffer.MAX_SIZE)
        || (chunk.uncompressedBytes() > chunk.range().length()
            && size > chunk.uncompressedBytes())) {
      throw new IOException("a page of " + chunk.leaf().name() + " has an impossible size");
    }
    return page;
  }
}
