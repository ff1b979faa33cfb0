package io.esqlfed.dataset;

/** Selects what a stream does with a file that has changed since it was delivered. */
public enum ChangedFiles {
  FAIL,
  IGNORE,
  REREAD
}
