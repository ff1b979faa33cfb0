package io.esqlfed.compression;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads zlib streams that follow one another. The JDK's reader stops at the end of the first. */
public final class ZlibMembers extends InputStream {
  private final InputStream in;
  private final Inflater inflater = new Inflater();
  private final byte[] stored = new byte[64 << 10];
  private int storedEnd;

  public ZlibMembers(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      if (inflater.finished()) {
        int unread = inflater.getRemaining();
        inflater.reset();
        inflater.setInput(stored, storedEnd - unread, unread);
      }
      count = inflate(into, offset, length);
      if (count == 0 && !inflater.finished() && !fill()) {
        return -1;
      }
    }
    return count;
  }

  private int inflate(byte[] into, int offset, int length) throws IOException {
    try {
      return inflater.inflate(into, offset, length);
    } catch (DataFormatException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Returns false at the end of the input, which must come between two streams. */
  private boolean fill() throws IOException {
    if (inflater.needsDictionary()) {
      throw new IOException("it needs a preset dictionary");
    }
    storedEnd = Math.max(0, in.read(stored));
    if (storedEnd == 0 && inflater.getBytesRead() > 0) {
      throw new EOFException();
    }
    inflater.setInput(stored, 0, storedEnd);
    return storedEnd > 0;
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    in.close();
  }
}
