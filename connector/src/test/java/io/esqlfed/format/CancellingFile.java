package io.esqlfed.format;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;

/** Cancels its reader after the first mebibyte, and counts the bytes read after that. */
public final class CancellingFile implements FileBytes {
  /** Lists the two ways in which work is cancelled. */
  public enum Signal {
    TASK_KILLED,
    THREAD_INTERRUPTED
  }

  private static final int CANCEL_AT = 1 << 20;

  private final FileBytes file;
  private final Signal signal;
  private long read;

  public CancellingFile(FileBytes file, Signal signal) {
    this.file = file;
    this.signal = signal;
  }

  /** Clears both cancellation signals. */
  public static void reset() {
    TaskContext$.MODULE$.unset();
    Thread.interrupted();
  }

  public long bytesAfterCancel() {
    return read - CANCEL_AT;
  }

  private void count(long bytes) {
    read += bytes;
    if (read >= CANCEL_AT && signal == Signal.THREAD_INTERRUPTED) {
      Thread.currentThread().interrupt();
    } else if (read >= CANCEL_AT) {
      TaskContext task = TaskContext$.MODULE$.empty();
      task.markInterrupted("cancelled");
      TaskContext$.MODULE$.setTaskContext(task);
    }
  }

  @Override
  public InputStream stream(long start, long expectedEnd) throws IOException {
    return new ProxyInputStream(file.stream(start, expectedEnd)) {
      @Override
      protected void afterRead(int bytes) {
        count(Math.max(bytes, 0));
      }
    };
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) throws IOException {
    ranges.forEach(range -> count(range.length()));
    return file.read(ranges);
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
  public void prefetch(List<ByteRange> ranges) {}

  @Override
  public void close() {}
}
