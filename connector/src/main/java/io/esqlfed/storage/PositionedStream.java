package io.esqlfed.storage;

import java.io.InputStream;
import java.util.Objects;

/** Streams a file through positioned reads, up to the length that it was listed with. */
public abstract class PositionedStream extends InputStream {
  private final long end;
  private long position;

  protected PositionedStream(long start, long end) {
    this.position = start;
    this.end = end;
  }

  /** Reads at least one byte and at most {@code count}, all of which the file should have. */
  protected abstract int readAt(long position, byte[] into, int offset, int count);

  @Override
  public final int read(byte[] into, int offset, int count) {
    Objects.checkFromIndexSize(offset, count, into.length);
    if (count == 0) {
      return 0;
    } else if (position >= end) {
      return -1;
    }
    int read = readAt(position, into, offset, (int) Math.min(count, end - position));
    position += read;
    return read;
  }

  @Override
  public final int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public final long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - position));
    position += skipped;
    return skipped;
  }
}
