package io.esqlfed.schema;

import org.jspecify.annotations.Nullable;

/** Says how the text of a column writes numbers or dates. */
public enum ValueFormat {
  /** Values are written as {@code 1250.5} and in ISO 8601, or as {@code datetime_format} says. */
  STANDARD(null),
  /** This is {@link #STANDARD}, but the point in {@code 1.250} may be a thousands separator. */
  AMBIGUOUS_POINT(null),
  /** Numbers are written as {@code 1,250.5}. */
  DECIMAL_POINT(null),
  /** Numbers are written as {@code 1.250,5}. */
  DECIMAL_COMMA(null),
  /** Only other files have shown {@link #DECIMAL_COMMA}, so {@code 1.250} is refused. */
  ASSUMED_COMMA(null),
  YEAR_FIRST("yyyy/M/d"),
  DOTTED("d.M.yyyy"),
  DAY_FIRST("d/M/yyyy"),
  MONTH_FIRST("M/d/yyyy");

  /** This stands for the delimiter of every file, and for that of JSON, which has none. */
  public static final char ANY_DELIMITER = 0;

  public final @Nullable String datePattern;

  ValueFormat(@Nullable String datePattern) {
    this.datePattern = datePattern;
  }
}
