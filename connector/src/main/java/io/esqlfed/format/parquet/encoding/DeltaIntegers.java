package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;

/** Decodes DELTA_BINARY_PACKED, which has a first value and then blocks of bit-packed deltas. */
final class DeltaIntegers implements ValueDecoder {
  /** One load by {@link LittleEndian#bitsAt} holds a value of up to this many bits. */
  private static final int ONE_LOAD = 57;

  private final Cursor cursor = new Cursor();
  private final boolean isInt32;
  private final int miniblocks;
  private final int miniblockSize;

  /** Counts the values that come after the current miniblock. */
  private long later;

  private long value;
  private long minDelta;
  private int nextWidthAt;
  private int miniblocksLeft;
  private int width;
  private long mask;
  private long bit;

  /** Counts the values that the current miniblock has left. */
  private int left;

  DeltaIntegers(Slice data, boolean isInt32) throws IOException {
    this.isInt32 = isInt32;
    cursor.reset(data);
    int blockSize = (int) cursor.nextVarint();
    miniblocks = (int) cursor.nextVarint();
    long count = cursor.nextVarint();
    value = cursor.nextZigZag();
    if (miniblocks <= 0
        || blockSize < miniblocks
        || blockSize % (8L * miniblocks) != 0
        || count < 0) {
      throw new IOException("a page of deltas has an impossible header");
    }
    miniblockSize = blockSize / miniblocks;
    // The first value is read as a miniblock of one delta of zero.
    left = count > 0 ? 1 : 0;
    later = count - left;
  }

  /** Returns the bytes that follow the encoded integers at the start of the data. */
  static Slice after(Slice data) throws IOException {
    var integers = new DeltaIntegers(data, true);
    while (integers.later > 0) {
      integers.startMiniblock();
    }
    return integers.cursor.rest();
  }

  boolean hasNext() {
    return left > 0 || later > 0;
  }

  long next() throws IOException {
    if (left == 0) {
      startMiniblock();
    }
    left--;
    value += minDelta + delta(cursor.bytes(), bit);
    bit += width;
    return isInt32 ? (int) value : value;
  }

  @Override
  public void read(int count, Target target) throws IOException {
    byte[] bytes = cursor.bytes();
    int[] rows = target.rows();
    long[] out = target.longs();
    int i = 0;
    while (i < count) {
      if (left == 0) {
        startMiniblock();
      }
      int run = Math.min(left, count - i);
      long sum = value;
      long at = bit;
      for (int end = i + run; i < end; i++, at += width) {
        sum += minDelta + delta(bytes, at);
        out[rows[i]] = isInt32 ? (int) sum : sum;
      }
      value = sum;
      bit = at;
      left -= run;
    }
  }

  @Override
  public void skip(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      next();
    }
  }

  private long delta(byte[] bytes, long at) {
    long bits = LittleEndian.bitsAt(bytes, at);
    if (width > ONE_LOAD) {
      bits =
          (bits & 0xFFFF_FFFFL) | (LittleEndian.bitsAt(bytes, at + Integer.SIZE) << Integer.SIZE);
    }
    return bits & mask;
  }

  private void startMiniblock() throws IOException {
    if (later == 0) {
      throw Cursor.cutShort();
    } else if (miniblocksLeft == 0) {
      minDelta = cursor.nextZigZag();
      nextWidthAt = cursor.take(miniblocks);
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    width = cursor.bytes()[nextWidthAt++] & 0xFF;
    if (width > Long.SIZE) {
      throw new IOException("a page packs deltas in " + width + " bits");
    }
    mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    left = (int) Math.min(miniblockSize, later);
    later -= left;
    // Some writers leave out the padding of the last miniblock.
    long padded = Math.min((long) miniblockSize * width / 8, cursor.remaining());
    bit = cursor.take(Math.max(padded, ((long) left * width + 7) / 8)) * 8L;
  }
}
