package io.esqlfed.format.parquet.footer;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Reads ranges of one file, counts the bytes, and keeps the tail so that it is fetched once. */
public final class Fetcher {
  /** Up to this size one read of the whole file is cheaper than a read for each part. */
  private static final int SMALL_FILE = 128 << 10;

  private static final int MIN_TAIL = 16 << 10;
  private static final int MAX_TAIL = 512 << 10;

  /** A footer is rarely more than this fraction of its file. */
  private static final int TAIL_DIVISOR = 64;

  private final FileBytes file;
  private final long tailStart;
  private final Slice tail;
  private long bytesRead;

  /** Reads the file's tail. */
  Fetcher(FileBytes file) throws IOException {
    this.file = file;
    ByteRange range = tailOf(file.length());
    tailStart = range.start();
    tail = Slice.of(file.read(List.of(range)).get(0));
    bytesRead = range.length();
  }

  /** Returns the range that is read first, which usually holds the whole footer. */
  public static ByteRange tailOf(long length) {
    long size = Math.min(Math.max(length / TAIL_DIVISOR, MIN_TAIL), MAX_TAIL);
    return new ByteRange(length <= SMALL_FILE ? 0 : length - size, length);
  }

  public FileBytes file() {
    return file;
  }

  public long bytesRead() {
    return bytesRead;
  }

  /** Returns whether everything from the position on is in memory. */
  public boolean holds(long position) {
    return position >= tailStart;
  }

  public Slice read(ByteRange range) throws IOException {
    return read(List.of(range)).get(0);
  }

  /** Reads ranges in one call, so that a remote store can merge them and fetch them together. */
  public List<Slice> read(List<ByteRange> ranges) throws IOException {
    List<ByteRange> missing = new ArrayList<>();
    for (ByteRange range : ranges) {
      check(range);
      if (!holds(range.start())) {
        missing.add(range);
        bytesRead += range.length();
      }
    }
    Iterator<ByteBuffer> fetched =
        missing.isEmpty() ? Collections.emptyIterator() : file.read(missing).iterator();
    List<Slice> slices = new ArrayList<>(ranges.size());
    for (ByteRange range : ranges) {
      slices.add(holds(range.start()) ? fromTail(range) : Slice.of(fetched.next()));
    }
    return slices;
  }

  /** Reads a range into the start of a buffer, unless it is in memory already. */
  public Slice read(ByteRange range, byte[] buffer) throws IOException {
    check(range);
    if (holds(range.start())) {
      return fromTail(range);
    }
    try (InputStream in = file.stream(range.start(), range.end())) {
      int length = in.readNBytes(buffer, 0, (int) range.length());
      if (length < range.length()) {
        throw new EOFException("it ends early");
      }
      bytesRead += length;
      return new Slice(buffer, 0, length);
    }
  }

  private Slice fromTail(ByteRange range) {
    return tail.from((int) (range.start() - tailStart)).first((int) range.length());
  }

  private void check(ByteRange range) throws IOException {
    if (range.start() < 0
        || range.end() < range.start()
        || range.end() > file.length()
        || range.length() > Integer.MAX_VALUE) {
      throw new IOException("it points to bytes that it does not have");
    }
  }
}
