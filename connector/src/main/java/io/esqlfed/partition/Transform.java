package io.esqlfed.partition;

/** Names the part of a column's value that a folder holds. Time parts go from coarse to fine. */
public enum Transform {
  YEAR,
  MONTH,
  DAY,
  HOUR,
  IDENTITY
}
