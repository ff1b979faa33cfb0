package io.esqlfed.dataset;

/** Selects what a scan does with a malformed record or a value that does not fit its column. */
public enum ErrorMode {
  FAIL_FAST,
  SKIP_ROW,
  NULL_FIELD
}
