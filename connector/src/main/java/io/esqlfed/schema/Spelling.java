package io.esqlfed.schema;

/** How the text of a column writes numbers or dates. */
public enum Spelling {
  /** {@code 1250.5} and ISO 8601, or what {@code datetime_format} says. */
  STANDARD,
  /** As {@link #STANDARD}, where nothing has shown whether the point of {@code 1.250} groups. */
  UNPROVED,
  /** {@code 1,250.5} */
  DECIMAL_POINT,
  /** {@code 1.250,5} */
  DECIMAL_COMMA,
  /** As {@link #DECIMAL_COMMA}, in a file that has not shown it; {@code 1.250} is refused there. */
  UNPROVED_COMMA,
  /** {@code 2026/12/31} */
  YEAR_FIRST,
  /** {@code 31.12.2026} */
  DOTTED,
  /** {@code 31/12/2026} */
  DAY_FIRST,
  /** {@code 12/31/2026} */
  MONTH_FIRST;

  /** Stands for the delimiter of every file, and for that of JSON, which has none. */
  public static final char ANY_DELIMITER = 0;
}
