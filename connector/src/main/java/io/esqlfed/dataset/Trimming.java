package io.esqlfed.dataset;

/** Says at which ends the strings of delimited text lose their spaces. */
public enum Trimming {
  TRUE,
  FALSE,
  LEADING,
  TRAILING;

  public boolean trimsStart() {
    return this == TRUE || this == LEADING;
  }

  public boolean trimsEnd() {
    return this == TRUE || this == TRAILING;
  }
}
