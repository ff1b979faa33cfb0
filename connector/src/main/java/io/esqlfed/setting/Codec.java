package io.esqlfed.setting;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;

/** Lists the compression codecs that text files can use. */
@SuppressWarnings("ImmutableEnumChecker") // No field can be changed.
public enum Codec {
  GZIP(
      "1f8b",
      in -> new GzipCompressorInputStream(in, /* decompressConcatenated= */ true),
      "gz",
      "gzip"),
  /** Parallel compressors begin with a skippable frame, which has the second magic number. */
  ZSTD("28b52ffd|5.2a4d18", ZstdInputStreamNoFinalizer::new, "zst", "zstd");

  /** This function decompresses every member or frame of a stream. */
  public final IOFunction<InputStream, InputStream> decompressor;

  private final Pattern magic;
  private final List<String> extensions;

  Codec(
      String magicInHex, IOFunction<InputStream, InputStream> decompressor, String... extensions) {
    this.magic = Pattern.compile(magicInHex);
    this.decompressor = decompressor;
    this.extensions = List.of(extensions);
  }

  /** Returns whether a file's last extension is that of a codec. */
  public static boolean isNamedBy(String name) {
    String extension = Format.extensionOf(name);
    return Stream.of(values()).anyMatch(codec -> codec.extensions.contains(extension));
  }

  /** Returns the codec whose streams start with those bytes, which are given in hexadecimal. */
  public static Optional<Codec> ofMagic(String hex) {
    return Stream.of(values()).filter(codec -> codec.magic.matcher(hex).lookingAt()).findFirst();
  }

  public static String names(String conjunction) {
    return StringUtils.join(values(), conjunction).toLowerCase(Locale.ROOT);
  }
}
