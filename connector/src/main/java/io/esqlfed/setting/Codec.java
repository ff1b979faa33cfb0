package io.esqlfed.setting;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.esqlfed.compression.GzipMembers;
import io.esqlfed.compression.HadoopBlocks;
import io.esqlfed.compression.ZippedFile;
import io.esqlfed.compression.ZlibMembers;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.SnappyFramedInputStream;

/** Lists the compression codecs that text files can use. */
@SuppressWarnings("ImmutableEnumChecker") // No field can be changed.
public enum Codec {
  GZIP("1f8b", (in, path) -> new GzipMembers(in), "gz", "gzip"),
  /** Parallel compressors begin with a skippable frame, which has the second magic number. */
  ZSTD("28b52ffd|5.2a4d18", (in, path) -> new ZstdInputStreamNoFinalizer(in), "zst", "zstd"),
  BZIP2(
      "425a683.(314159|177245)",
      (in, path) ->
          new BZip2CompressorInputStream(
              new BufferedInputStream(in), /* decompressConcatenated= */ true),
      "bz2"),
  SNAPPY(null, (in, path) -> HadoopBlocks.snappy(in), "snappy"),
  FRAMED_SNAPPY("ff060000734e6150", (in, path) -> new SnappyFramedInputStream(in), "sz"),
  LZ4(null, (in, path) -> HadoopBlocks.lz4(in), "lz4"),
  FRAMED_LZ4("04224d18", (in, path) -> new LZ4FrameInputStream(in)),
  DEFLATE(null, (in, path) -> new ZlibMembers(in), "deflate"),
  ZIP("504b0304|504b0506", ZippedFile::open, "zip");

  /** Decompresses every member or frame of a stream. The path is for messages. */
  public interface Unwrapper {
    InputStream open(InputStream stored, String path) throws IOException;
  }

  private static final Map<String, Codec> BY_EXTENSION =
      Format.byExtension(values(), codec -> codec.extensions);

  public final Unwrapper unwrapper;

  /** This is null if no first bytes tell the codec from text, so that only a name shows it. */
  private final @Nullable Pattern magic;

  private final List<String> extensions;

  Codec(@Nullable String magicInHex, Unwrapper unwrapper, String... extensions) {
    this.magic = magicInHex == null ? null : Pattern.compile(magicInHex);
    this.unwrapper = unwrapper;
    this.extensions = List.of(extensions);
  }

  /** Returns whether a file's last extension is that of a codec. */
  public static boolean isNamedBy(String name) {
    return ofFileName(name).isPresent();
  }

  public static Optional<Codec> ofFileName(String name) {
    return Optional.ofNullable(BY_EXTENSION.get(Format.extensionOf(name)));
  }

  /** Returns the codec whose streams start with those bytes, which are given in hexadecimal. */
  public static Optional<Codec> ofMagic(String hex) {
    return Stream.of(values())
        .filter(codec -> codec.magic != null && codec.magic.matcher(hex).lookingAt())
        .findFirst();
  }

  public boolean hasMagic() {
    return magic != null;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
