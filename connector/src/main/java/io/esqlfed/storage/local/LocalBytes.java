package io.esqlfed.storage.local;

import io.esqlfed.Cancellation;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.PositionedStream;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StorageErrors.Action;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a local file. A writer may change it in place at any time, so it is checked after every
 * read, before the bytes are parsed. It is never mapped, because touching a mapped page of a
 * truncated file crashes the JVM.
 */
final class LocalBytes implements FileBytes {
  /**
   * The JDK reads through a native buffer of the requested size, and keeps it for the thread.
   * Larger reads than this take more of that memory, and are no faster.
   */
  private static final int MAX_READ = 128 << 10;

  private final StoredFile file;
  private final Path path;
  private @Nullable FileChannel channel;

  /** This is null on an executor until the first read, since its copy may have another inode. */
  private @Nullable StoredFile expected;

  LocalBytes(StoredFile file, boolean wasListedHere) {
    this.expected = wasListedHere && file.etag() != null ? file : null;
    this.file = file;
    this.path = LocalStorage.toPath(file.path());
  }

  @Override
  public String path() {
    return file.path();
  }

  @Override
  public long length() {
    return file.length();
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public InputStream stream(long start, long expectedEnd) {
    return new PositionedStream(start, file.length()) {
      @Override
      protected int readAt(long position, byte[] into, int offset, int count) {
        return LocalBytes.this.readAt(position, into, offset, count);
      }
    };
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) throws IOException {
    List<ByteBuffer> buffers = new ArrayList<>(ranges.size());
    for (ByteRange range : ranges) {
      range.checkWithin(file);
      byte[] bytes = new byte[(int) range.length()];
      readAt(range.start(), bytes, 0, bytes.length);
      buffers.add(ByteBuffer.wrap(bytes));
    }
    return buffers;
  }

  @Override
  public void prefetch(List<ByteRange> ranges) {
    // The operating system reads ahead.
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }

  /** Reads all the bytes that are asked for. */
  private int readAt(long position, byte[] into, int offset, int count) {
    try {
      FileChannel open = channel();
      for (int done = 0; done < count; ) {
        var part = ByteBuffer.wrap(into, offset + done, Math.min(count - done, MAX_READ));
        int read = open.read(part, position + done);
        if (read < 0) {
          throw StorageErrors.changed(file.path());
        }
        done += read;
      }
      checkUnchanged();
      return count;
    } catch (IOException e) {
      // An interrupt closes the channel, which is no fault of the file.
      Cancellation.check();
      throw LocalStorage.failure(Action.READING, file.path(), e);
    }
  }

  private FileChannel channel() throws IOException {
    if (channel == null) {
      channel = FileChannel.open(path);
    }
    return channel;
  }

  private void checkUnchanged() throws IOException {
    StoredFile current = LocalAttributes.of(path).toFile(file.path());
    if (expected == null) {
      expected = new StoredFile(file.path(), file.length(), file.modifiedNanos(), current.etag());
    }
    if (!current.equals(expected)) {
      throw StorageErrors.changed(file.path());
    }
  }
}
