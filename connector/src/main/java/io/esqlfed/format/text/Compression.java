package io.esqlfed.format.text;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.esqlfed.EsqlfedException;
import io.esqlfed.discovery.Extensions;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Tells from a file's first bytes how it is compressed. */
enum Compression {
  NONE,
  GZIP,
  ZSTD;

  static final int MAGIC_LENGTH = 8;

  /**
   * A pipeline that compresses what is compressed already adds a layer or two. There must be a
   * limit, because a gzip file can be made to hold itself.
   */
  private static final int MAX_LAYERS = 4;

  /** A frame, or the skippable frame with which parallel compressors begin. */
  private static final Pattern ZSTD_MAGIC = Pattern.compile("28b52ffd|5.2a4d18");

  /** Files that are taken for text by mistake, by the hex of their first bytes. */
  private static final Map<Pattern, String> NOT_TEXT =
      Map.of(
          Pattern.compile("504b0304"), "a zip archive or an Excel workbook",
          Pattern.compile("425a683.31415926"), "compressed with bzip2",
          Pattern.compile("fd377a585a00"), "compressed with xz",
          Pattern.compile("04224d18"), "compressed with LZ4",
          Pattern.compile("5041523115"), "a Parquet file");

  /**
   * Tells the next layer.
   *
   * @param unwrapped how many layers were taken off the file to reach these bytes
   */
  static Compression of(String path, byte[] magic, int unwrapped) {
    String hex = HexFormat.of().formatHex(magic);
    Compression found =
        hex.startsWith("1f8b") ? GZIP : ZSTD_MAGIC.matcher(hex).lookingAt() ? ZSTD : NONE;
    if (found == NONE) {
      checkIsText(path, hex, unwrapped);
    } else if (unwrapped == MAX_LAYERS) {
      throw new EsqlfedException(
          "%s has more than %d layers of gzip or zstd, one inside another. Decompress it first."
              .formatted(path, MAX_LAYERS));
    }
    return found;
  }

  private static void checkIsText(String path, String hex, int unwrapped) {
    NOT_TEXT.forEach(
        (start, kind) -> {
          if (start.matcher(hex).lookingAt()) {
            throw new EsqlfedException(
                "%s%s is %s, but its format is text, which may be plain or compressed with gzip or zstd."
                    .formatted(unwrapped == 0 ? "" : "The content of ", path, kind));
          }
        });
    if (unwrapped == 0 && !hex.isEmpty() && Extensions.isCompressed(path)) {
      throw new EsqlfedException(
          path
              + " is named as compressed, but starts as neither gzip nor zstd does. If it is plain text, rename it.");
    }
  }

  /** Every member or frame of the stream. */
  InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GzipCompressorInputStream(in, /* decompressConcatenated= */ true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
    };
  }
}
