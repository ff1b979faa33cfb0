package io.esqlfed.dataset;

/** Selects what a scan does with a column or key that inference did not see. */
public enum UnknownFields {
  FAIL,
  IGNORE
}
