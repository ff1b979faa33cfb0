package io.esqlfed.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * Reads every member of a gzip stream. If that is truncated, the bytes before the cut come first,
 * and then the error.
 */
public final class GzipMembers extends GzipCompressorInputStream {
  private boolean isTruncated;

  public GzipMembers(InputStream in) throws IOException {
    super(in, /* decompressConcatenated= */ true);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (isTruncated) {
      throw new EOFException();
    }
    long before = getBytesRead();
    try {
      return super.read(into, offset, length);
    } catch (EOFException truncated) {
      if (getBytesRead() == before) {
        throw truncated;
      }
      isTruncated = true;
      return (int) (getBytesRead() - before);
    }
  }
}
