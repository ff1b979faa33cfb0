package io.esqlfed.benchmark;

import java.util.Locale;

/** Lists the file formats. */
enum Layout {
  CSV,
  TSV,
  NDJSON,
  PARQUET;

  String extension() {
    return name().toLowerCase(Locale.ROOT);
  }
}
