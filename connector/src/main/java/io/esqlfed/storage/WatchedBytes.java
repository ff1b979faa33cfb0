package io.esqlfed.storage;

import io.esqlfed.EsqlfedException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads a file for a caller that must tell a failure of the store from a fault in the content. */
public final class WatchedBytes implements FileBytes {
  /** Carries the store's error past the code that catches errors in the content. */
  public static final class StoreFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final EsqlfedException reason;

    private StoreFailure(EsqlfedException reason) {
      super(reason);
      this.reason = reason;
    }

    public EsqlfedException reason() {
      return reason;
    }
  }

  private interface StoreCall<T> {
    T call() throws IOException;
  }

  private final FileBytes file;

  public WatchedBytes(FileBytes file) {
    this.file = file;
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
    return file.isRemote();
  }

  @Override
  public InputStream stream(long start, long expectedEnd) throws IOException {
    return new FilterInputStream(watch(() -> file.stream(start, expectedEnd))) {
      @Override
      public int read() throws IOException {
        return watch(in::read);
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return watch(() -> in.read(into, offset, length));
      }
    };
  }

  @Override
  public List<ByteBuffer> read(List<ByteRange> ranges) throws IOException {
    return watch(() -> file.read(ranges));
  }

  @Override
  public void prefetch(List<ByteRange> ranges) {
    file.prefetch(ranges);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static <T> T watch(StoreCall<T> call) throws IOException {
    try {
      return call.call();
    } catch (EsqlfedException e) {
      throw new StoreFailure(e);
    }
  }
}
