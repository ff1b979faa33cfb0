package io.esqlfed.dataset;

/** Selects a preset for the quote and escape characters of delimited text. */
public enum CsvMode {
  QUOTED,
  ESCAPED,
  PLAIN
}
