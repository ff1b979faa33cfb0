package io.esqlfed.dataset;

/** Selects what a scan does with a malformed record or a value that does not fit its column. */
public enum ErrorMode {
  FAIL_FAST,
  SKIP_ROW,
  NULL_FIELD,
  /** Keeps every row, as Spark does by default. What cannot be read is null. */
  PERMISSIVE
}
