package io.esqlfed.format.parquet.page;

import io.esqlfed.format.parquet.encoding.LittleEndian;
import io.esqlfed.format.parquet.footer.Slice;

/** Reuses one array for page after page, with the padding that decoders need. */
final class PageBuffer {
  /** No writer makes larger pages, and this size plus its growth margin still fits an array. */
  static final int MAX_SIZE = 1_800_000_000;

  private byte[] bytes = new byte[LittleEndian.PADDING];

  /** Returns the start of the array, with undefined content. */
  Slice ofSize(int size) {
    if (size > bytes.length - LittleEndian.PADDING) {
      // Pages of a column are about one size, and the next may be a little larger.
      bytes = new byte[size + size / 8 + LittleEndian.PADDING];
    }
    return new Slice(bytes, 0, size);
  }
}
