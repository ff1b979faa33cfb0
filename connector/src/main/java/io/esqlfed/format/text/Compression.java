package io.esqlfed.format.text;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.setting.Codec;
import io.esqlfed.setting.ForeignFormat;
import io.esqlfed.setting.Format;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Detects a file's compression from its first bytes or, if a codec has none, from its name. */
final class Compression {
  /**
   * A pipeline that compresses what is compressed already adds a layer or two. There must be a
   * limit, because a gzip file can be made to hold itself.
   */
  private static final int MAX_LAYERS = 4;

  private Compression() {}

  /** Returns the next codec, or nothing for text, after {@code unwrapped} layers were removed. */
  static Optional<Codec> detect(String path, byte[] magic, int unwrapped) {
    String hex = HexFormat.of().formatHex(magic);
    Optional<Codec> named =
        unwrapped == 0 && magic.length > 0 ? Codec.ofFileName(path) : Optional.empty();
    Optional<Codec> found = Codec.ofMagic(hex).or(() -> named.filter(codec -> !codec.hasMagic()));
    if (found.isEmpty()) {
      checkIsText(unwrapped == 0 ? path : "The content of " + path, hex);
      if (named.isPresent()) {
        throw new DamagedFileException(
            "%s is named as compressed, but does not start as %s does. If it is plain text, rename it."
                .formatted(path, named.get().label()));
      }
    } else if (unwrapped == MAX_LAYERS) {
      throw new EsqlfedException(
          "%s has more than %d layers of compression, one inside another. Decompress it first."
              .formatted(path, MAX_LAYERS));
    }
    return found;
  }

  private static void checkIsText(String subject, String hex) {
    ForeignFormat.refuseByMagic(subject, hex);
    Optional<Format> binary = Format.ofMagic(hex);
    if (binary.isPresent()) {
      throw new EsqlfedException(
          "%s is a %s file, but is being read as text. Set format to its own, or leave it out."
              .formatted(subject, StringUtils.capitalize(binary.get().label())));
    }
  }
}
