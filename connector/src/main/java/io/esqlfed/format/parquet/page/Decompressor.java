package io.esqlfed.format.parquet.page;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.esqlfed.format.parquet.encoding.LittleEndian;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * Decompresses pages from array to array, with the codec libraries that Spark brings. Hadoop's
 * codec classes would need a configuration, and would copy each page into new buffers.
 */
final class Decompressor implements Closeable {
  private static final int HADOOP_FRAME_HEADER = 2 * Integer.BYTES;

  private @Nullable ZstdDecompressCtx zstd;

  /** Bounds the decompressed size, so that a damaged size is refused before it is allocated. */
  static long maxSize(CompressionCodec codec, int compressed) throws IOException {
    long ratio =
        switch (codec) {
          case UNCOMPRESSED -> 1;
          case SNAPPY -> 22; // A copy of 3 bytes yields 64.
          case LZ4, LZ4_RAW -> 255; // Each byte of a length adds 255.
          case GZIP -> 1032; // Two bits yield 258 bytes.
          case ZSTD -> 32_768; // Four bytes yield a block of 128 KiB.
          default -> throw unsupported(codec);
        };
    return ratio * compressed;
  }

  /** Fills all of {@code out}. */
  void decompress(CompressionCodec codec, Slice in, Slice out) throws IOException {
    try {
      int length =
          out.length() == 0
              ? 0
              : switch (codec) {
                case UNCOMPRESSED -> copy(in, out);
                case SNAPPY -> snappy(in, out);
                case GZIP -> gzip(in, out);
                case ZSTD -> zstd(in, out);
                case LZ4_RAW -> lz4(in, out);
                // Under this name Hadoop writes frames, and older Arrow writes one bare block.
                case LZ4 -> isHadoopFramed(in, out.length()) ? hadoopLz4(in, out) : lz4(in, out);
                default -> throw unsupported(codec);
              };
      if (length != out.length()) {
        throw new IOException("a page does not have the size that it claims");
      }
    } catch (ZstdException | LZ4Exception e) {
      throw new IOException("a page is not valid " + codec, e);
    }
  }

  private static int copy(Slice in, Slice out) {
    System.arraycopy(
        in.array(), in.start(), out.array(), out.start(), Math.min(in.length(), out.length()));
    return in.length();
  }

  private static int snappy(Slice in, Slice out) throws IOException {
    // The native code trusts the length in the data, and would write past the array.
    int length = Snappy.uncompressedLength(in.array(), in.start(), in.length());
    return length == out.length()
        ? Snappy.uncompress(in.array(), in.start(), in.length(), out.array(), out.start())
        : length;
  }

  private static int gzip(Slice in, Slice out) throws IOException {
    var bytes = new ByteArrayInputStream(in.array(), in.start(), in.length());
    try (var members = new GzipCompressorInputStream(bytes, true)) {
      int length = members.readNBytes(out.array(), out.start(), out.length());
      // Reading on to the end checks the last member's checksum.
      return members.read() < 0 ? length : -1;
    }
  }

  private int zstd(Slice in, Slice out) {
    if (zstd == null) {
      zstd = new ZstdDecompressCtx();
    }
    return zstd.decompressByteArray(
        out.array(), out.start(), out.length(), in.array(), in.start(), in.length());
  }

  private static int lz4(Slice in, Slice out) {
    return LZ4Factory.fastestInstance()
        .safeDecompressor()
        .decompress(in.array(), in.start(), in.length(), out.array(), out.start(), out.length());
  }

  /** A frame starts with its decompressed size, and the size of its first block. */
  private static boolean isHadoopFramed(Slice in, int size) {
    return in.length() > HADOOP_FRAME_HEADER
        && Integer.compareUnsigned(bigEndian(in), size) <= 0
        && Integer.compareUnsigned(
                bigEndian(in.from(Integer.BYTES)), in.length() - HADOOP_FRAME_HEADER)
            <= 0;
  }

  private static int hadoopLz4(Slice frames, Slice out) throws IOException {
    Slice in = frames;
    int done = 0;
    while (done < out.length()) {
      int frameEnd = done + sizeAt(in, out.length() - done);
      in = in.from(Integer.BYTES);
      while (done < frameEnd) {
        int blockSize = sizeAt(in, in.length() - Integer.BYTES);
        in = in.from(Integer.BYTES);
        done += lz4(in.first(blockSize), out.first(frameEnd).from(done));
        in = in.from(blockSize);
      }
    }
    return done;
  }

  private static int sizeAt(Slice in, int max) throws IOException {
    if (in.length() < Integer.BYTES || Integer.compareUnsigned(bigEndian(in), max) > 0) {
      throw new IOException("a page is not valid LZ4");
    }
    return bigEndian(in);
  }

  private static int bigEndian(Slice in) {
    return Integer.reverseBytes(LittleEndian.intAt(in.array(), in.start()));
  }

  private static UnsupportedFeature unsupported(CompressionCodec codec) {
    return new UnsupportedFeature(
        "it is compressed with " + codec + "; Snappy, gzip, zstd and LZ4 can be read");
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
      zstd = null;
    }
  }
}
