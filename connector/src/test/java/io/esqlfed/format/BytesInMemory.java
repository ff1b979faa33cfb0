package io.esqlfed.format;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Holds a file in an array. Its streams never report that a byte is available. */
public record BytesInMemory(String path, ByteBuffer content) implements FileBytes {
  public static BytesInMemory of(String path, byte[] content) {
    return new BytesInMemory(path, ByteBuffer.wrap(content));
  }

  @Override
  public long length() {
    return content.limit();
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public InputStream stream(long start, long expectedEnd) {
    return new ByteArrayInputStream(
        content.array(), content.arrayOffset() + (int) start, (int) (length() - start)) {
      @Override
      public synchronized int available() {
        return 0;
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
  public void prefetch(List<ByteRange> ranges) {}

  @Override
  public void close() {}
}
