package io.esqlfed.compression;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/**
 * Reads Snappy and LZ4 as Hadoop frames them. Each block is its length and then its chunks, each
 * after its compressed length. Hadoop's own reader takes a truncated file for a complete one.
 */
public final class HadoopBlocks extends InputStream {
  /**
   * Hadoop's chunks are 256 KiB unless configured otherwise, so a longer one than this is damage.
   */
  private static final int MAX_CHUNK = 64 << 20;

  private interface ChunkCodec {
    /** Returns how many bytes the chunk holds. It fails if they are more than {@code room}. */
    int decompress(byte[] chunk, int length, byte[] into, int room) throws IOException;
  }

  private final DataInputStream in;
  private final ChunkCodec codec;
  private byte[] chunk = new byte[0];
  private byte[] text = new byte[0];
  private int position;
  private int limit;
  private int leftInBlock;

  private HadoopBlocks(InputStream in, ChunkCodec codec) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.codec = codec;
  }

  public static InputStream snappy(InputStream in) {
    return new HadoopBlocks(
        in,
        (chunk, length, into, room) -> {
          if (Integer.compareUnsigned(Snappy.uncompressedLength(chunk, 0, length), room) > 0) {
            throw impossibleLength();
          }
          return Snappy.uncompress(chunk, 0, length, into, 0);
        });
  }

  public static InputStream lz4(InputStream in) {
    var decompressor = LZ4Factory.fastestInstance().safeDecompressor();
    return new HadoopBlocks(
        in,
        (chunk, length, into, room) -> {
          try {
            return decompressor.decompress(chunk, 0, length, into, 0, room);
          } catch (LZ4Exception e) {
            throw new IOException(e.getMessage(), e);
          }
        });
  }

  @Override
  public int read() throws IOException {
    return hasText() ? text[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasText()) {
      return -1;
    }
    int count = Math.min(length, limit - position);
    System.arraycopy(text, position, into, offset, count);
    position += count;
    return count;
  }

  private boolean hasText() throws IOException {
    while (position == limit) {
      if (leftInBlock > 0) {
        readChunk();
      } else if (isAtEnd()) {
        return false;
      } else {
        leftInBlock = readLength(Integer.MAX_VALUE);
      }
    }
    return true;
  }

  private boolean isAtEnd() throws IOException {
    in.mark(1);
    boolean isAtEnd = in.read() < 0;
    in.reset();
    return isAtEnd;
  }

  private void readChunk() throws IOException {
    int length = readLength(MAX_CHUNK);
    int room = Math.min(leftInBlock, MAX_CHUNK);
    chunk = chunk.length < length ? new byte[length] : chunk;
    in.readFully(chunk, 0, length);
    text = text.length < room ? new byte[room] : text;
    position = 0;
    limit = codec.decompress(chunk, length, text, room);
    leftInBlock -= limit;
  }

  private int readLength(int most) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > most) {
      throw impossibleLength();
    }
    return length;
  }

  private static IOException impossibleLength() {
    return new IOException("a block does not have the length that Hadoop's format requires");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
