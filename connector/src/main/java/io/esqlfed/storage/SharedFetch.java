package io.esqlfed.storage;

import io.esqlfed.Cancellation;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a file once for two readers that go through it together, each on its own thread. The
 * leader fetches blocks, and the follower takes them from memory, so interrupting the follower
 * cannot break a fetch that the leader needs. A reader that jumps far back or ahead reads the
 * store.
 */
public final class SharedFetch implements Closeable {
  private static final int BLOCK = 1 << 20;

  /** The leader waits once it is this many blocks ahead. */
  private static final int MAX_LEAD = 24;

  /** The blocks beyond the lead let the follower go back to the start of its buffer. */
  private static final int HELD_BLOCKS = 32;

  private final FileBytes file;
  private final int blockSize;
  private final View leader = new View();
  private final View follower = new View();
  private final Map<Long, byte[]> blocks = new HashMap<>();
  private @Nullable InputStream source;
  private long fetched;
  private long followed;
  private boolean isClosed;

  /** The caller still closes the file, after this. */
  public SharedFetch(FileBytes file) {
    this(file, BLOCK);
  }

  SharedFetch(FileBytes file, int blockSize) {
    this.file = file;
    this.blockSize = blockSize;
  }

  /** Closing this lets the follower fetch the rest. */
  public FileBytes leader() {
    return leader;
  }

  /** Closing this lets the leader run to the end. It can still be read, but fetches again. */
  public FileBytes follower() {
    return follower;
  }

  /** Returns whether the leader never waits, so that one thread can be each reader in turn. */
  public boolean holdsWholeFile() {
    return file.length() <= (long) MAX_LEAD * blockSize;
  }

  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    notifyAll();
    if (source != null) {
      source.close();
    }
  }

  /** Returns a block, or null if it is too far from those that are held. */
  private byte @Nullable [] blockFor(View reader, long index) throws IOException {
    if (index > fetched + 1) {
      return null;
    } else if (reader == follower && index > followed) {
      followed = index;
      notifyAll();
    }
    try {
      while (index >= fetched && !isClosed) {
        if (mayFetch(reader)) {
          fetchBlock();
        } else {
          wait();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Cancellation.check();
    }
    return blocks.get(index);
  }

  private boolean mayFetch(View reader) {
    return reader == leader ? follower.isDone || fetched < followed + MAX_LEAD : leader.isDone;
  }

  /** The first block stays, because every chunk of a text file is read after the file's head. */
  private void fetchBlock() throws IOException {
    long start = fetched * blockSize;
    byte[] block = new byte[(int) Math.min(blockSize, file.length() - start)];
    InputStream in = source != null ? source : file.stream(start, file.length());
    // A stream that fails is at an unknown position, so it is not used again.
    source = null;
    IOUtils.readFully(in, block);
    source = in;
    blocks.put(fetched++, block);
    if (fetched > HELD_BLOCKS + 1) {
      blocks.remove(fetched - HELD_BLOCKS - 1);
    }
    notifyAll();
  }

  private final class View implements FileBytes {
    private boolean isDone;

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
      return file.isRemote();
    }

    @Override
    public InputStream stream(long start, long expectedEnd) {
      return new ViewStream(this, start, expectedEnd);
    }

    @Override
    public List<ByteBuffer> read(List<ByteRange> ranges) throws IOException {
      List<ByteBuffer> buffers = new ArrayList<>();
      for (ByteRange range : ranges) {
        try (InputStream in = stream(range.start(), range.end())) {
          buffers.add(ByteBuffer.wrap(in.readNBytes((int) range.length())));
        }
      }
      return buffers;
    }

    @Override
    public void prefetch(List<ByteRange> ranges) {
      // The stream that fetches the blocks reads ahead by itself.
    }

    @Override
    public void close() {
      synchronized (SharedFetch.this) {
        isDone = true;
        SharedFetch.this.notifyAll();
      }
    }
  }

  private final class ViewStream extends PositionedStream {
    private final View reader;
    private final long expectedEnd;

    /** This reads the store while no held block has the stream's position. */
    private @Nullable InputStream direct;

    ViewStream(View reader, long start, long expectedEnd) {
      super(start, file.length());
      this.reader = reader;
      this.expectedEnd = expectedEnd;
    }

    @Override
    protected int readAt(long position, byte[] into, int offset, int count) {
      synchronized (SharedFetch.this) {
        try {
          byte[] block = blockFor(reader, position / blockSize);
          if (isClosed) {
            throw new CancellationException("The read was cancelled.");
          } else if (block == null) {
            direct = direct != null ? direct : file.stream(position, expectedEnd);
            return direct.read(into, offset, count);
          }
          close();
          int from = (int) (position % blockSize);
          int copied = Math.min(count, block.length - from);
          System.arraycopy(block, from, into, offset, copied);
          return copied;
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }

    @Override
    public void close() throws IOException {
      synchronized (SharedFetch.this) {
        if (direct != null && !isClosed) {
          direct.close();
        }
        direct = null;
      }
    }
  }
}
