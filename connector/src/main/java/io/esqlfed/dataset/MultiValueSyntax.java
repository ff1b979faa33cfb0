package io.esqlfed.dataset;

/** Selects whether a field of delimited text can hold an array. */
public enum MultiValueSyntax {
  NONE,
  BRACKETS
}
