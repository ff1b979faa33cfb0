package io.esqlfed.format.ndjson;

import io.esqlfed.bytes.Words;
import java.util.Arrays;

/**
 * Holds a short text that is likely to come next in a record, and tests for it a word at a time.
 */
class ExpectedText {
  final int length;
  private final byte[] text;
  private final long firstWord;
  private final long firstMask;
  private final long secondWord;
  private final long secondMask;

  ExpectedText(byte[] bytes, int start, int end) {
    length = end - start;
    text = new byte[length + 2 * Long.BYTES];
    System.arraycopy(bytes, start, text, 0, length);
    firstWord = Words.read(text, 0);
    firstMask = mask(length);
    secondWord = Words.read(text, Long.BYTES);
    secondMask = mask(length - Long.BYTES);
  }

  final boolean isAt(byte[] bytes, int at) {
    long difference =
        ((Words.read(bytes, at) ^ firstWord) & firstMask)
            | ((Words.read(bytes, at + Long.BYTES) ^ secondWord) & secondMask);
    return difference == 0 && (length <= 2 * Long.BYTES || restIsAt(bytes, at));
  }

  final boolean isExactly(byte[] bytes, int start, int end) {
    return Arrays.equals(text, 0, length, bytes, start, end);
  }

  final int hash() {
    return hash(text, 0, length);
  }

  static int hash(byte[] bytes, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      hash =
          (Long.rotateLeft(hash, 29) ^ (Words.read(bytes, at) & mask(end - at)))
              * 0x9e3779b97f4a7c15L;
    }
    return (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> 40);
  }

  private boolean restIsAt(byte[] bytes, int at) {
    for (int i = 2 * Long.BYTES; i < length; i += Long.BYTES) {
      if (((Words.read(bytes, at + i) ^ Words.read(text, i)) & mask(length - i)) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Selects a word's first bytes: none, some or all. */
  private static long mask(int count) {
    return count >= Long.BYTES ? -1L : (1L << (Math.max(count, 0) * Byte.SIZE)) - 1;
  }
}
