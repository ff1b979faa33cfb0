package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;
import java.util.Arrays;

/**
 * Decodes the RLE and bit-packing hybrid, which stores levels, dictionary indexes and booleans. The
 * data's array must end with {@link LittleEndian#PADDING}.
 */
public final class HybridDecoder {
  /** Four values of this width lie within the 57 bits of one load. */
  private static final int MAX_WIDTH_OF_FOUR = 14;

  private final Cursor cursor = new Cursor();
  private Slice data = new Slice(new byte[0], 0, 0);
  private boolean hasHeaders;
  private int width;

  /** Counts the values that the current run has left. */
  private long left;

  private boolean isPacked;
  private int repeated;
  private long bit;

  public void reset(Slice data, int width) throws IOException {
    if (width > Integer.SIZE) {
      throw new IOException("a page packs values in " + width + " bits");
    }
    cursor.reset(data);
    this.data = data;
    this.width = width;
    hasHeaders = true;
    left = 0;
  }

  /** Starts on runs that have a length prefix, and returns the bytes after them. */
  public Slice resetWithLength(Slice data, int width) throws IOException {
    cursor.reset(data);
    int length = cursor.nextInt();
    cursor.take(length);
    Slice rest = cursor.rest();
    reset(data.from(Integer.BYTES).first(length), width);
    return rest;
  }

  /** Starts on packed values with no header. */
  void resetPacked(Slice data, int width) throws IOException {
    reset(data, width);
    hasHeaders = false;
    startPacked(Long.MAX_VALUE);
  }

  /** Returns another decoder, positioned at the first of the same values. */
  public HybridDecoder fromStart() throws IOException {
    var other = new HybridDecoder();
    if (hasHeaders) {
      other.reset(data, width);
    } else {
      other.resetPacked(data, width);
    }
    return other;
  }

  /** Starts on deprecated BIT_PACKED levels (high bit first), and returns the bytes after them. */
  public Slice resetHighBitFirst(Slice data, int width, int count) throws IOException {
    cursor.reset(data);
    long bits = (long) count * width;
    int start = cursor.take((bits + 7) / 8);
    Slice rest = cursor.rest();
    int length = rest.start() - start;
    byte[] repacked = new byte[length + LittleEndian.PADDING];
    for (long from = 0; from < bits; from++) {
      int set = (data.array()[start + (int) (from / 8)] >>> (7 - (int) (from % 8))) & 1;
      long to = from - from % width + (width - 1 - from % width);
      repacked[(int) (to / 8)] |= (byte) (set << (int) (to % 8));
    }
    resetPacked(new Slice(repacked, 0, length), width);
    return rest;
  }

  /** Puts the next values at the start of the array. */
  public void read(int[] out, int count) throws IOException {
    int done = 0;
    while (done < count) {
      int run = (int) Math.min(available(), count - done);
      if (isPacked) {
        unpack(out, done, done + run);
      } else {
        Arrays.fill(out, done, done + run, repeated);
      }
      left -= run;
      done += run;
    }
  }

  public void skip(int count) throws IOException {
    int done = 0;
    while (done < count) {
      int run = (int) Math.min(available(), count - done);
      bit += (long) run * width;
      left -= run;
      done += run;
    }
  }

  /** Skips the next values if one run repeats that value for all of them. */
  public boolean skipIfAll(int value, int count) throws IOException {
    if (available() < count || isPacked || repeated != value) {
      return false;
    }
    left -= count;
    return true;
  }

  /** Skips the next values, and returns how many are 1. The width must be 1. */
  public int skipCountingOnes(int count) throws IOException {
    int ones = 0;
    int done = 0;
    while (done < count) {
      int run = (int) Math.min(available(), count - done);
      if (isPacked) {
        run = Math.min(run, Long.SIZE - Byte.SIZE);
        ones += Long.bitCount(LittleEndian.bitsAt(cursor.bytes(), bit) & ((1L << run) - 1));
        bit += run;
      } else {
        ones += repeated * run;
      }
      left -= run;
      done += run;
    }
    return ones;
  }

  /** Skips the next values, and returns how many are 0. */
  public int skipCountingZeros(int count) throws IOException {
    if (width == 1) {
      return count - skipCountingOnes(count);
    }
    int[] values = new int[Target.RUN];
    int zeros = 0;
    for (int rest = count; rest > 0; rest -= values.length) {
      int run = Math.min(rest, values.length);
      read(values, run);
      for (int i = 0; i < run; i++) {
        zeros += values[i] == 0 ? 1 : 0;
      }
    }
    return zeros;
  }

  private long available() throws IOException {
    while (left == 0) {
      startRun();
    }
    return left;
  }

  private void startRun() throws IOException {
    long header = cursor.nextVarint() & 0xFFFF_FFFFL;
    if ((header & 1) == 1) {
      startPacked((header >>> 1) * 8);
      return;
    }
    long value = 0;
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      value |= (long) cursor.nextByte() << shift;
    }
    if (value >>> width != 0) {
      throw new IOException("a page repeats a value that is wider than its run");
    }
    isPacked = false;
    repeated = (int) value;
    left = header >>> 1;
  }

  /** Some writers leave out the padding of the last run, so a run ends where its bytes do. */
  private void startPacked(long count) throws IOException {
    isPacked = width > 0;
    repeated = 0;
    left = isPacked ? Math.min(count, cursor.remaining() * 8L / width) : count;
    bit = cursor.take((left * width + 7) / 8) * 8L;
  }

  private void unpack(int[] out, int from, int to) {
    byte[] bytes = cursor.bytes();
    int width = this.width;
    int mask = (int) ((1L << width) - 1);
    long bit = this.bit;
    int i = from;
    if (width <= MAX_WIDTH_OF_FOUR) {
      for (; i < to - 3; i += 4, bit += 4L * width) {
        long bits = LittleEndian.bitsAt(bytes, bit);
        out[i] = (int) bits & mask;
        out[i + 1] = (int) (bits >>> width) & mask;
        out[i + 2] = (int) (bits >>> (2 * width)) & mask;
        out[i + 3] = (int) (bits >>> (3 * width)) & mask;
      }
    }
    for (; i < to; i++, bit += width) {
      out[i] = (int) LittleEndian.bitsAt(bytes, bit) & mask;
    }
    this.bit = bit;
  }
}
