package io.esqlfed.format.parquet.encoding;

import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;

/** Tracks a position in a page, and refuses to move past its end. */
final class Cursor {
  private byte[] bytes = new byte[0];
  private int position;
  private int end;

  void reset(Slice data) {
    bytes = data.array();
    position = data.start();
    end = data.end();
  }

  byte[] bytes() {
    return bytes;
  }

  int position() {
    return position;
  }

  int remaining() {
    return end - position;
  }

  Slice rest() {
    return new Slice(bytes, position, end);
  }

  /** Moves past that many bytes, and returns where they start. */
  int take(long length) throws IOException {
    if (length < 0 || length > end - position) {
      throw cutShort();
    }
    int start = position;
    position += (int) length;
    return start;
  }

  int nextByte() throws IOException {
    return bytes[take(1)] & 0xFF;
  }

  int nextInt() throws IOException {
    return LittleEndian.intAt(bytes, take(Integer.BYTES));
  }

  long nextVarint() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = nextByte();
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IOException("a page holds a number that does not end");
  }

  long nextZigZag() throws IOException {
    long folded = nextVarint();
    return (folded >>> 1) ^ -(folded & 1);
  }

  static IOException cutShort() {
    return new IOException("a page has fewer values than it claims");
  }
}
