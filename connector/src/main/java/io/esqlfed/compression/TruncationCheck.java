package io.esqlfed.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Watches a compressed stream, so that every decompressor reports its truncation as an {@link
 * EOFException}.
 */
public final class TruncationCheck extends ProxyInputStream {
  private boolean hasEnded;

  public TruncationCheck(InputStream stored) {
    super(stored);
  }

  @Override
  protected void afterRead(int count) {
    hasEnded |= count < 0;
  }

  /** Wraps the decompressor that reads this stream. Once it has failed, every read fails. */
  public InputStream around(InputStream decompressed) {
    return new ProxyInputStream(decompressed) {
      private @Nullable IOException failure;

      @Override
      protected void beforeRead(int count) throws IOException {
        if (failure != null) {
          throw failure;
        }
      }

      @Override
      protected void handleIOException(IOException e) throws IOException {
        failure = hasEnded && !(e instanceof EOFException) ? new EOFException(e.getMessage()) : e;
        throw failure;
      }
    };
  }
}
