package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;
import java.util.Arrays;

/** Decodes DELTA_BYTE_ARRAY, where each value is a prefix of the previous one plus a suffix. */
final class DeltaPrefixDecoder implements ValueDecoder {
  private final DeltaIntegers prefixLengths;
  private final DeltaIntegers suffixLengths;
  private final Cursor suffixes = new Cursor();
  private final int fixedLength;
  private final Slice data;
  private byte[] value = new byte[0];
  private int length;

  /** The fixed length is 0 if lengths vary. */
  DeltaPrefixDecoder(Slice data, int fixedLength) throws IOException {
    this.data = data;
    this.fixedLength = fixedLength;
    prefixLengths = new DeltaIntegers(data, true);
    Slice rest = DeltaIntegers.after(data);
    suffixLengths = new DeltaIntegers(rest, true);
    suffixes.reset(DeltaIntegers.after(rest));
  }

  @Override
  public long longestCopy(int count) throws IOException {
    var all = new DeltaPrefixDecoder(data, fixedLength);
    long longest = 1;
    for (int i = 0; i < count && all.prefixLengths.hasNext(); i++) {
      longest = Math.max(longest, all.prefixLengths.next() + all.suffixLengths.next());
    }
    return longest;
  }

  @Override
  public void read(int count, Target target) throws IOException {
    for (int i = 0; i < count; i++) {
      advance();
      target.put(i, false, value, 0, length);
    }
  }

  @Override
  public void skip(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      advance();
    }
  }

  private void advance() throws IOException {
    int prefix = (int) prefixLengths.next();
    int suffix = (int) suffixLengths.next();
    int start = suffixes.take(suffix);
    if (prefix < 0 || prefix > length || (fixedLength > 0 && prefix + suffix != fixedLength)) {
      throw new IOException("a page holds a value whose prefix does not fit");
    }
    length = prefix + suffix;
    if (length > value.length) {
      value = Arrays.copyOf(value, Math.max(length, value.length * 2));
    }
    System.arraycopy(suffixes.bytes(), start, value, prefix, suffix);
  }
}
