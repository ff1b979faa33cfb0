package io.esqlfed.format.ndjson;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.value.CommonNumbers;

/**
 * Skips the most common JSON values quickly. Each method takes a value's start index and the word
 * there, and returns the index after the value, or {@link #OTHER} to defer to {@link JsonLexer}.
 * Single bytes are extracted from the words, which saves a bounds check.
 */
final class PlainScalars {
  static final int OTHER = -1;

  static final int NULL = (int) Words.of("null");
  private static final long TRUE = Words.of("true");
  private static final long FALSE = Words.of("false");

  /** Flipping this bit puts the quote just above the control characters, so one test finds both. */
  private static final long QUOTE_FLIP = Words.repeat('"' ^ ' ');

  private static final long ABOVE_FLIPPED_QUOTE = Words.repeat(' ' + 1);
  private static final long BACKSLASHES = Words.repeat('\\');

  private PlainScalars() {}

  /** Skips a string that has no escape. */
  static int string(byte[] bytes, int open, long firstWord) {
    int at = open;
    // The opening quote is overwritten, so that it is not taken for the closing one.
    long word = firstWord | 0xff;
    long stops = stringStops(word);
    while (stops == 0) {
      at += Long.BYTES;
      word = Words.read(bytes, at);
      stops = stringStops(word);
    }
    return Words.flagged(word, stops) == '"' ? at + Words.firstFlag(stops) + 1 : OTHER;
  }

  /** Flags the first quote, backslash or control character. Flags after it mean nothing. */
  static long stringStops(long word) {
    long quoteOrControl = (word ^ QUOTE_FLIP) - ABOVE_FLIPPED_QUOTE;
    long backslash = (word ^ BACKSLASHES) - Words.ONES;
    return (quoteOrControl | backslash) & ~word & Words.HIGH_BITS;
  }

  /** Skips a number that has no exponent, and whose integer part is shorter than two words. */
  static int number(byte[] bytes, int start, long firstWord) {
    int minus = CommonNumbers.minus((byte) firstWord);
    long word = firstWord;
    long others = CommonNumbers.firstNonDigit(word) & ~((long) minus << 7);
    int at = start;
    if (others == 0) {
      at += Long.BYTES;
      word = Words.read(bytes, at);
      others = CommonNumbers.firstNonDigit(word);
    }
    at += Words.firstFlag(others);
    int digits = at - start - minus;
    if (others == 0
        || digits == 0
        || CommonNumbers.hasLeadingZero(firstWord >>> (minus * Byte.SIZE), digits)) {
      return OTHER;
    }
    byte next = Words.flagged(word, others);
    return next == '.' ? fraction(bytes, at + 1) : (next | 0x20) == 'e' ? OTHER : at;
  }

  private static int fraction(byte[] bytes, int start) {
    int at = start;
    long word = Words.read(bytes, at);
    long others = CommonNumbers.firstNonDigit(word);
    while (others == 0) {
      at += Long.BYTES;
      word = Words.read(bytes, at);
      others = CommonNumbers.firstNonDigit(word);
    }
    int end = at + Words.firstFlag(others);
    return end == start || (Words.flagged(word, others) | 0x20) == 'e' ? OTHER : end;
  }

  /** Skips true or false. They are often random, so there is no branch on which it is. */
  static int bool(int start, long word) {
    // This bit is set in "t" and clear in "f".
    int isFalse = (int) (~word >>> 4) & 1;
    int length = "true".length() + isFalse;
    long expected = TRUE ^ (-isFalse & (TRUE ^ FALSE));
    return (word ^ expected) << (Long.SIZE - length * Byte.SIZE) == 0 ? start + length : OTHER;
  }
}
