package io.esqlfed.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads every member of a gzip stream. If that is cut short, or other bytes follow a member, the
 * sound text comes first, and then an {@link EOFException}.
 */
public final class GzipMembers extends GzipCompressorInputStream {
  private @Nullable EOFException end;

  public GzipMembers(InputStream in) throws IOException {
    super(in, /* decompressConcatenated= */ true);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    long before = getBytesRead();
    try {
      if (end == null) {
        return super.read(into, offset, length);
      }
    } catch (IOException e) {
      // Only its message tells trailing bytes from a wrong checksum. Library versions start it
      // differently.
      if (!(e instanceof EOFException
          || String.valueOf(e.getMessage()).contains("after a valid .gz stream"))) {
        throw e;
      }
      end = new EOFException(e.getMessage());
    }
    if (getBytesRead() == before) {
      throw end;
    }
    return (int) (getBytesRead() - before);
  }
}
