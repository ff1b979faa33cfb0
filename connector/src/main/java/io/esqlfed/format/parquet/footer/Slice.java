package io.esqlfed.format.parquet.footer;

import java.nio.ByteBuffer;

/** Refers to the bytes of an array from {@code start} up to, but excluding, {@code end}. */
@SuppressWarnings("ArrayRecordComponent") // It is a view, which is never compared.
public record Slice(byte[] array, int start, int end) {
  static Slice of(ByteBuffer buffer) {
    int start = buffer.arrayOffset() + buffer.position();
    return new Slice(buffer.array(), start, start + buffer.remaining());
  }

  public int length() {
    return end - start;
  }

  public Slice from(int offset) {
    return new Slice(array, start + offset, end);
  }

  public Slice first(int length) {
    return new Slice(array, start, start + length);
  }
}
