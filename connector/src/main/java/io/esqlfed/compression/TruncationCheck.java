package io.esqlfed.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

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

  /** Wraps the decompressor that reads this stream. */
  public InputStream around(InputStream decompressed) {
    return new ProxyInputStream(decompressed) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw hasEnded && !(e instanceof EOFException) ? new EOFException(e.getMessage()) : e;
      }
    };
  }
}
