package io.esqlfed.dataset;

/** Selects what a scan does at damage whose end cannot be found. */
public enum DamagedFiles {
  FAIL,
  SKIP
}
