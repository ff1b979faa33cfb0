package io.esqlfed.format.text;

import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Codec;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Detects a file's compression from its first bytes. */
final class Compression {

  static final int MAGIC_LENGTH = 8;

  /**
   * A pipeline that compresses what is compressed already adds a layer or two. There must be a
   * limit, because a gzip file can be made to hold itself.
   */
  private static final int MAX_LAYERS = 4;

  /** Maps the hex of a file's first bytes to a format that is often mistaken for text. */
  private static final Map<Pattern, String> NOT_TEXT =
      Map.of(
          Pattern.compile("504b0304"), "a zip archive or an Excel workbook",
          Pattern.compile("425a683.31415926"), "compressed with bzip2",
          Pattern.compile("fd377a585a00"), "compressed with xz",
          Pattern.compile("04224d18"), "compressed with LZ4",
          Pattern.compile("5041523115"), "a Parquet file");

  private Compression() {}

  /** Returns the next codec, or nothing for text, after {@code unwrapped} layers were removed. */
  static Optional<Codec> detect(String path, byte[] magic, int unwrapped) {
    String hex = HexFormat.of().formatHex(magic);
    Optional<Codec> found = Codec.ofMagic(hex);
    if (found.isEmpty()) {
      checkIsText(path, hex, unwrapped);
    } else if (unwrapped == MAX_LAYERS) {
      throw new EsqlfedException(
          "%s has more than %d layers of %s, one inside another. Decompress it first."
              .formatted(path, MAX_LAYERS, Codec.names(" or ")));
    }
    return found;
  }

  private static void checkIsText(String path, String hex, int unwrapped) {
    NOT_TEXT.forEach(
        (start, kind) -> {
          if (start.matcher(hex).lookingAt()) {
            throw new EsqlfedException(
                "%s%s is %s, but its format is text, which may be plain or compressed with %s."
                    .formatted(
                        unwrapped == 0 ? "" : "The content of ", path, kind, Codec.names(" or ")));
          }
        });
    if (unwrapped == 0 && !hex.isEmpty() && Codec.isNamedBy(path)) {
      throw new EsqlfedException(
          "%s is named as compressed, but starts as neither %s does. If it is plain text, rename it."
              .formatted(path, Codec.names(" nor ")));
    }
  }
}
