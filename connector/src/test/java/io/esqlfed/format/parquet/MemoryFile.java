package io.esqlfed.format.parquet;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Holds a file in memory, can act as a remote one, and records what is fetched. */
final class MemoryFile implements FileBytes {
  private final byte[] bytes;
  private final boolean remote;
  int calls;
  long fetched;
  long largestCall;

  MemoryFile(byte[] bytes, boolean remote) {
    this.bytes = bytes;
    this.remote = remote;
  }

  @Override
  public String path() {
    return "memory/data.parquet";
  }

  @Override
  public long length() {
    return bytes.length;
  }

  @Override
  public boolean isRemote() {
    return remote;
  }

  @Override
  public InputStream stream(long start, long expectedEnd) {
    calls++;
    fetched += expectedEnd - start;
    return new ByteArrayInputStream(bytes, (int) start, bytes.length - (int) start);
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) {
    calls++;
    long size = ranges.stream().mapToLong(ByteRange::length).sum();
    fetched += size;
    largestCall = Math.max(largestCall, size);
    // Each buffer is a slice of a larger array, as it is from a store that merges ranges.
    return ranges.stream()
        .map(range -> ByteBuffer.wrap(bytes).slice((int) range.start(), (int) range.length()))
        .toList();
  }

  @Override
  public void prefetch(List<ByteRange> ranges) {}

  @Override
  public void close() {}
}
