package io.esqlfed.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Holds a whole file in memory, so that it can be read several times and is fetched once. */
public final class HeldBytes implements FileBytes {
  private final String path;
  private final ByteBuffer content;

  /** Reads the file, which the caller still closes. */
  public HeldBytes(FileBytes file) throws IOException {
    path = file.path();
    content = file.read(List.of(new ByteRange(0, file.length()))).get(0).slice();
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public long length() {
    return content.capacity();
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public InputStream stream(long start, long expectedEnd) {
    return new PositionedStream(start, length()) {
      @Override
      protected int readAt(long position, byte[] into, int offset, int count) {
        content.get((int) position, into, offset, count);
        return count;
      }
    };
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) {
    return ranges.stream()
        .map(range -> content.slice((int) range.start(), (int) range.length()))
        .toList();
  }

  @Override
  public void prefetch(List<ByteRange> ranges) {
    // Everything is here already.
  }

  @Override
  public void close() {
    // Nothing is open.
  }
}
