package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;

/**
 * Finds the tokens in a window of text, which are the bytes that may be structural: the delimiter,
 * the quote, and the control characters up to CR. It works a block at a time, so no branch depends
 * on a field's length.
 */
final class StructuralIndex {
  private static final int BLOCK = Long.SIZE;

  /** Few blocks of common tables have more tokens than this. */
  private static final int ROUND = 10;

  private static final int LOW_BITS = 0x7f;
  private static final int ABOVE_CR = 0x80 - ('\r' + 1);

  /** Multiplying gathers the high bits of a word's bytes in its top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private final int delimiter;
  private final int quote;
  private byte[] flags = new byte[0];
  private byte[] bits = new byte[0];
  private int[] indexes = new int[0];

  StructuralIndex(Dialect dialect) {
    delimiter = dialect.delimiter();
    quote = dialect.quotes() ? dialect.quote() : delimiter;
  }

  /** Returns the tokens' indexes in ascending order, followed by the window's end. */
  int[] indexes() {
    return indexes;
  }

  /** Finds a window's tokens and returns their count. A block after it must be readable. */
  int find(byte[] bytes, int start, int end) {
    if (indexes.length < end - start + 2 * BLOCK) {
      indexes = new int[Math.max(end - start + 2 * BLOCK, 2 * indexes.length)];
      bits = new byte[indexes.length / Byte.SIZE];
    }
    if (flags.length < end + BLOCK) {
      flags = new byte[bytes.length / 2];
    }
    flag(bytes, flags, start, end, delimiter, quote);
    int blocks = (end - start + BLOCK - 1) / BLOCK;
    gather(flags, start, bits, blocks * Long.BYTES);
    int[] found = indexes;
    int count = 0;
    for (int block = 0; block < blocks; block++) {
      count = append(found, count, start + block * BLOCK, Words.read(bits, block * Long.BYTES));
    }
    while (count > 0 && found[count - 1] >= end) {
      count--;
    }
    found[count] = end;
    return count;
  }

  /** Writes whole rounds, even past the last token, which beats a loop of varying length. */
  private static int append(int[] found, int count, int block, long blockBits) {
    int total = count + Long.bitCount(blockBits);
    long bits = blockBits;
    int next = count;
    do {
      for (int i = 0; i < ROUND; i++) {
        found[next + i] = block + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
      }
      next += ROUND;
    } while (bits != 0);
    return total;
  }

  /**
   * Sets the high bit of each token's flag. The loop has no branch and one index for both arrays,
   * so that the compiler can vectorize it.
   */
  private static void flag(
      byte[] bytes, byte[] flags, int start, int end, int delimiter, int quote) {
    for (int i = start; i < end; i++) {
      int b = bytes[i];
      // Adding 127 to an ASCII difference sets the high bit unless the difference is 0.
      int ordinary = ((b ^ delimiter) + LOW_BITS) & ((b ^ quote) + LOW_BITS) & (b + ABOVE_CR);
      flags[i] = (byte) (~(ordinary | b) & 0x80);
    }
  }

  /** Packs the flags into {@code count} bytes, one bit each. */
  private static void gather(byte[] flags, int start, byte[] bits, int count) {
    for (int i = 0; i < count; i++) {
      bits[i] = (byte) ((Words.read(flags, start + (i << 3)) * GATHER) >>> 56);
    }
  }
}
