package io.esqlfed.dataset;

/** Selects a preset for the quote and escape characters of delimited text. */
public enum CsvMode {
  QUOTED,
  /** Fields are quoted, and the escape counts only before a quote or itself, as in Spark. */
  SPARK,
  ESCAPED,
  PLAIN
}
