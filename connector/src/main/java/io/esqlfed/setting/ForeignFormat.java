package io.esqlfed.setting;

import io.esqlfed.EsqlfedException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Lists formats and codecs that are not read, so that a file in one is refused by that name. */
@SuppressWarnings("ImmutableEnumChecker") // No field can be changed.
public enum ForeignFormat {
  /** Text may start with these letters too, but has no control character right after them. */
  ORC("an ORC file", "Read it with Spark's format orc", "4f5243(..){0,3}(0[0-8bce-f]|1.)", "orc"),
  AVRO("an Avro file", "Read it with Spark's format avro", "4f626a01", "avro"),
  SEQUENCE_FILE("a Hadoop sequence file", "Read it with Spark's sequenceFile", "5345510[1-6]"),
  ARROW("an Arrow file", "Convert it to Parquet", "4152524f57310000", "arrow", "feather"),
  EXCEL("an Excel workbook", "Save its sheet as CSV", "d0cf11e0a1b11ae1", "xlsx"),
  TAR("a tar archive", "Unpack it", ".{514}7573746172(00|20)", "tar", "tgz"),
  SEVEN_ZIP("a 7z archive", "Unpack it", "377abcaf271c", "7z"),
  RAR("a RAR archive", "Unpack it", "526172211a07", "rar"),
  XZ("compressed with xz", "Decompress it", "fd377a585a00", "xz"),
  LZMA("compressed with LZMA", "Decompress it", "5d0000", "lzma"),
  UNIX_COMPRESS("compressed with compress", "Decompress it", "1f9d", "z"),
  LZO("compressed with LZO", "Decompress it", "894c5a4f000d0a1a", "lzo", "lzo_deflate"),
  BROTLI("compressed with Brotli", "Decompress it", "(?!)", "br"),
  /** These are two small lengths, and not UTF-32, in which the third word starts with zeros too. */
  HADOOP_BLOCKS(
      "Hadoop's snappy or lz4 under another name",
      "Give it the extension .snappy or .lz4",
      "00(?!00feff)0.....000.....(?!0000)");

  /** This many bytes at the start of a file are enough to recognise any format or codec. */
  public static final int MAGIC_LENGTH = 264;

  private final String description;
  private final String advice;
  private final Pattern magic;
  private final List<String> extensions;

  ForeignFormat(String description, String advice, String magicInHex, String... extensions) {
    this.description = description;
    this.advice = advice;
    this.magic = Pattern.compile(magicInHex);
    this.extensions = List.of(extensions);
  }

  /** Refuses a file that is named as one of these, inside any codec's extension. */
  public static void refuseByName(String path) {
    String extension = Format.innerExtensionOf(path);
    refuseAny(path + " is named as ", format -> format.extensions.contains(extension));
  }

  /** Refuses a file that starts as one of these. The subject names the file or its content. */
  public static void refuseByMagic(String subject, String hex) {
    refuseAny(subject + " is ", format -> format.magic.matcher(hex).lookingAt());
  }

  private static void refuseAny(String start, Predicate<ForeignFormat> matches) {
    for (ForeignFormat format : values()) {
      if (matches.test(format)) {
        throw new EsqlfedException(
            "%s%s, which esqlfed does not read. %s, or leave it out with file_exclusions."
                .formatted(start, format.description, format.advice));
      }
    }
  }
}
