package io.esqlfed.read;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.FileFormat;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a task's splits. On a remote store, the next files are fetched while one is being read. */
public final class SplitCursor implements Closeable {
  /** A GET waits about 20 ms and costs over 1 ms of CPU, so more requests would only queue. */
  private static final int MAX_FILES_AHEAD = 16;

  private static final long MAX_BYTES_AHEAD = 16L << 20;

  /** A larger first read is left to the stream, which fetches ahead by itself. */
  private static final long MAX_FIRST_READ = 4L << 20;

  private record PendingSplit(Split split, FileBytes bytes, long prefetched) {}

  private final Iterator<Split> splits;
  private final Storage storage;
  private final FileFormat format;
  private final boolean mayStopEarly;
  private final Deque<PendingSplit> ahead = new ArrayDeque<>();
  private @Nullable PendingSplit current;
  private int opened;
  private long bytesAhead;

  /** If the task may stop early, as under a LIMIT, prefetching grows only as files are used. */
  public SplitCursor(
      Iterator<Split> splits, Storage storage, FileFormat format, boolean mayStopEarly) {
    this.splits = splits;
    this.storage = storage;
    this.format = format;
    this.mayStopEarly = mayStopEarly;
  }

  /** Closes the current file and moves to the next split. Returns false if there is none. */
  public boolean next() throws IOException {
    closeCurrent();
    if (ahead.isEmpty()) {
      if (!splits.hasNext()) {
        return false;
      }
      openNext(false);
    }
    current = ahead.remove();
    bytesAhead -= current.prefetched;
    int finished = opened - ahead.size() - 1;
    int window = mayStopEarly ? Math.min(finished / 2, MAX_FILES_AHEAD) : MAX_FILES_AHEAD;
    while (current.split.file().isRemote()
        && ahead.size() < window
        && bytesAhead < MAX_BYTES_AHEAD
        && splits.hasNext()) {
      openNext(true);
    }
    return true;
  }

  public Split split() {
    return requireNonNull(current).split;
  }

  public FileBytes bytes() {
    return requireNonNull(current).bytes;
  }

  /** Closes every file even if some fail, since each holds part of the executor's read-ahead. */
  @Override
  public void close() throws IOException {
    try {
      closeCurrent();
    } finally {
      current = ahead.poll();
      if (current != null) {
        close();
      }
    }
  }

  private void openNext(boolean isAhead) {
    Split split = splits.next();
    opened++;
    FileBytes bytes = storage.open(split.file());
    long prefetched = 0;
    if (isAhead) {
      List<ByteRange> reads = format.firstReads(split.file().length(), split.range());
      prefetched = reads.stream().mapToLong(ByteRange::length).sum();
      if (prefetched <= MAX_FIRST_READ) {
        bytes.prefetch(reads);
      }
    }
    ahead.add(new PendingSplit(split, bytes, prefetched));
    bytesAhead += prefetched;
  }

  private void closeCurrent() throws IOException {
    PendingSplit closing = current;
    current = null;
    if (closing != null) {
      closing.bytes.close();
    }
  }
}
