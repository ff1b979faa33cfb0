package io.esqlfed.dataset;

/** Selects how Parquet's old dates and timestamps are read. The names and meanings are Spark's. */
public enum RebaseMode {
  /** A value whose meaning depends on the calendar is an error. */
  EXCEPTION,
  /** Values count in the Gregorian calendar for all years, and are read as they are stored. */
  CORRECTED,
  /** Values count in the Julian calendar before October 1582. */
  LEGACY
}
