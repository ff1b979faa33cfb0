package io.esqlfed.setting;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lists the file formats that a dataset can have. */
@SuppressWarnings("ImmutableEnumChecker") // The list of extensions is immutable.
public enum Format {
  CSV("csv.CsvFormat", ',', false, "csv"),
  TSV("csv.CsvFormat", '\t', false, "tsv"),
  NDJSON("ndjson.NdjsonFormat", null, false, "ndjson", "jsonl", "json"),
  PARQUET("parquet.ParquetFormat", null, true, "parquet", "parq");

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
    String inner = name;
    while (Codec.isNamedBy(inner)) {
      inner = StringUtils.substringBeforeLast(inner, ".");
    }
    String extension = extensionOf(inner);
    return Stream.of(values()).filter(format -> format.extensions.contains(extension)).findFirst();
  }

  static String extensionOf(String name) {
    return StringUtils.substringAfterLast(name, ".").toLowerCase(Locale.ROOT);
  }

  /** Returns the value of the {@code format} setting that selects this format. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
