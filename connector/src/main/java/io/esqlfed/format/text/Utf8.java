package io.esqlfed.format.text;

import io.esqlfed.bytes.Words;

/** Checks text against UTF-8's table of well-formed sequences. */
final class Utf8 {
  /**
   * Replaces undecodable bytes in transcoded text, so that they fail one record and not the whole
   * stream. Unicode reserves this code point for such internal use.
   */
  static final String UNDECODABLE = "\uffff";

  private static final int ASCII_STEP = 4 * Long.BYTES;

  /** After this much ASCII, more is likely, so it is skipped in long steps. */
  private static final int NEAR = 2048;

  private static final int LONG_STEP = 256;

  private Utf8() {}

  /** Returns the index of the first ill-formed or truncated sequence, or {@code end}. */
  static int validEnd(byte[] bytes, int start, int end, boolean transcoded) {
    int at = start;
    while (at < end) {
      at = skipAscii(bytes, at, end);
      while (at < end && bytes[at] < 0) {
        int length = sequenceLength(bytes, at, end);
        if (length == 0 || (transcoded && length == 3 && isUndecodable(bytes, at))) {
          return at;
        }
        at += length;
      }
    }
    return end;
  }

  /** Returns the index of the first byte that is not ASCII, or {@code end}. */
  static int skipAscii(byte[] bytes, int start, int end) {
    int at = skipAsciiWords(bytes, start, Math.min(end, start + NEAR));
    if (at < start + NEAR) {
      return at;
    }
    while (at <= end - LONG_STEP && isAsciiStep(bytes, at)) {
      at += LONG_STEP;
    }
    return skipAsciiWords(bytes, at, end);
  }

  /** The loop has no early exit, so it is compiled without bounds checks. */
  private static boolean isAsciiStep(byte[] bytes, int start) {
    long any = 0;
    for (int i = 0; i < LONG_STEP; i += Long.BYTES) {
      any |= Words.read(bytes, start + i);
    }
    return (any & Words.HIGH_BITS) == 0;
  }

  private static int skipAsciiWords(byte[] bytes, int start, int end) {
    int at = start;
    for (; at <= end - ASCII_STEP; at += ASCII_STEP) {
      long any =
          Words.read(bytes, at)
              | Words.read(bytes, at + 8)
              | Words.read(bytes, at + 16)
              | Words.read(bytes, at + 24);
      if ((any & Words.HIGH_BITS) != 0) {
        break;
      }
    }
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long flags = Words.read(bytes, at) & Words.HIGH_BITS;
      if (flags != 0) {
        return at + Words.firstFlag(flags);
      }
    }
    while (at < end && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  /** Returns the length of the sequence at a non-ASCII byte, or 0 if it is ill-formed. */
  private static int sequenceLength(byte[] bytes, int at, int end) {
    int lead = bytes[at] & 0xff;
    int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc2 || lead > 0xf4 || length > end - at) {
      return 0;
    }
    for (int i = 1; i < length; i++) {
      if ((bytes[at + i] & 0xc0) != 0x80) {
        return 0;
      }
    }
    int second = bytes[at + 1] & 0xff;
    boolean overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
    boolean noCharacter = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);
    return overlong || noCharacter ? 0 : length;
  }

  private static boolean isUndecodable(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xef && bytes[at + 1] == (byte) 0xbf && bytes[at + 2] == (byte) 0xbf;
  }
}
