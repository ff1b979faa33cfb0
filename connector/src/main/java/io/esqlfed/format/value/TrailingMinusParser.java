package io.esqlfed.format.value;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.vector.Vector;

/**
 * Parses plain numbers, and those that accounting systems write as {@code 5.25-}. An integer such
 * as {@code 1990-} may be an open range, so only a declared column accepts it.
 */
final class TrailingMinusParser extends ValueParser {
  private final ValueParser plain;
  private final boolean declared;
  private byte[] rewritten = new byte[0];

  TrailingMinusParser(ValueParser plain, boolean declared) {
    this.plain = plain;
    this.declared = declared;
  }

  static boolean hasTrailingMinus(byte[] bytes, int start, int end) {
    return end - start > 1 && bytes[end - 1] == '-' && Ascii.isDigit(bytes[end - 2]);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (!hasTrailingMinus(bytes, start, end)) {
      return plain.parse(bytes, start, end, out, row);
    } else if (!declared && Words.find(bytes, start, end, '.') == end) {
      return false;
    }
    if (rewritten.length < end - start) {
      rewritten = new byte[end - start];
    }
    rewritten[0] = '-';
    System.arraycopy(bytes, start, rewritten, 1, end - start - 1);
    return plain.parse(rewritten, 0, end - start, out, row);
  }

  @Override
  public String expected() {
    return plain.expected();
  }
}
