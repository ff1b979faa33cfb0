package io.esqlfed.format.parquet.footer;

import java.io.IOException;
import java.io.InputStream;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Reads Parquet's metadata structures. The library's own entry points put no bound on the length of
 * a list, so that a few damaged bytes can make them ask for gigabytes.
 */
public final class Thrift {
  private Thrift() {}

  /** Fills the structure from the start of the bytes, and returns how many it consumed. */
  public static int read(Slice bytes, TBase<?, ?> structure) throws IOException {
    var in = new SliceStream(bytes);
    try {
      structure.read(
          new TCompactProtocol(new TIOStreamTransport(in), bytes.length(), bytes.length()));
    } catch (TException | RuntimeException | StackOverflowError e) {
      throw new Unparsable(structure, e);
    }
    return in.position - bytes.start();
  }

  /** Signals that the bytes are not such a structure, or are only part of one. */
  public static final class Unparsable extends IOException {
    private static final long serialVersionUID = 1L;

    Unparsable(TBase<?, ?> structure, Throwable cause) {
      super("its " + structure.getClass().getSimpleName() + " cannot be parsed", cause);
    }
  }

  /** Thrift reads a byte at a time, and {@code ByteArrayInputStream} would lock for each. */
  private static final class SliceStream extends InputStream {
    private final byte[] bytes;
    private final int end;
    private int position;

    SliceStream(Slice slice) {
      bytes = slice.array();
      position = slice.start();
      end = slice.end();
    }

    @Override
    public int read() {
      return position < end ? bytes[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] out, int offset, int length) {
      if (position == end) {
        return -1;
      } else if (length == 1) {
        out[offset] = bytes[position++];
        return 1;
      }
      int count = Math.min(length, end - position);
      System.arraycopy(bytes, position, out, offset, count);
      position += count;
      return count;
    }
  }
}
