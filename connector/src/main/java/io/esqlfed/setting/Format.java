package io.esqlfed.setting;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lists the file formats that a dataset can have. */
@SuppressWarnings("ImmutableEnumChecker") // The list of extensions is immutable.
public enum Format {
  CSV("csv.CsvFormat", ',', false, "csv"),
  TSV("csv.CsvFormat", '\t', false, "tsv"),
  NDJSON("ndjson.NdjsonFormat", null, false, "ndjson", "jsonl", "json"),
  PARQUET("parquet.ParquetFormat", null, true, "parquet", "parq"),
  /** No extension implies this, since files named .txt and .log often have fields. */
  TEXT("lines.LinesFormat", null, false);

  private static final Map<String, Format> BY_EXTENSION =
      byExtension(values(), format -> format.extensions);

  /** This class, under {@code io.esqlfed.format}, reads the format. */
  public final String readerClass;

  /** A delimited format has this delimiter unless one is set or detected. */
  public final @Nullable Character delimiter;

  /** Delta, Hudi and Iceberg tables keep their rows in the formats for which this is true. */
  public final boolean isTableData;

  public final List<String> extensions;

  Format(
      String readerClass,
      @Nullable Character delimiter,
      boolean isTableData,
      String... extensions) {
    this.readerClass = readerClass;
    this.delimiter = delimiter;
    this.isTableData = isTableData;
    this.extensions = List.of(extensions);
  }

  /** Returns the format that a name, or the end of a pattern, implies by its extension. */
  public static Optional<Format> ofFileName(String name) {
    return Optional.ofNullable(BY_EXTENSION.get(innerExtensionOf(name)));
  }

  /** Returns the format whose files start with those bytes, which are given in hexadecimal. */
  public static Optional<Format> ofMagic(String hex) {
    return hex.startsWith("5041523115") ? Optional.of(PARQUET) : Optional.empty();
  }

  /** Returns a format for a dataset that has no file, in which any schema can be declared. */
  public static Format ofNoFiles() {
    return NDJSON;
  }

  /** Returns whether a file's first bytes show this format, so that its name need not. */
  public boolean hasMagic() {
    return this == PARQUET;
  }

  /** Returns whether this format, when it is set, reads a file that is named as the other. */
  public boolean reads(Format named, boolean delimiterIsSet) {
    return named == this
        || (this == TEXT && !named.hasMagic())
        || (delimiterIsSet && delimiter != null && named.delimiter != null);
  }

  /** Returns the last extension that is not a codec's. */
  static String innerExtensionOf(String name) {
    String inner = name;
    while (Codec.isNamedBy(inner)) {
      inner = StringUtils.substringBeforeLast(inner, ".");
    }
    return extensionOf(inner);
  }

  /** Each listed file is looked up several times in such a map. */
  static <T> Map<String, T> byExtension(T[] kinds, Function<T, List<String>> extensions) {
    Map<String, T> found = new HashMap<>();
    for (T kind : kinds) {
      extensions.apply(kind).forEach(extension -> found.put(extension, kind));
    }
    return found;
  }

  static String extensionOf(String name) {
    return StringUtils.substringAfterLast(name, ".").toLowerCase(Locale.ROOT);
  }

  /** Returns the value of the {@code format} setting that selects this format. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
