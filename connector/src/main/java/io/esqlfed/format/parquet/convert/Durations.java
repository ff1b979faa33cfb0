package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.parquet.convert.Conversion.longAt;
import static io.esqlfed.format.parquet.convert.Conversion.set;

import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.footer.LeafType;

/** Converts Arrow's durations so that the result does not depend on the file's unit. */
final class Durations {
  private static final String IN_RANGE =
      "a duration of at most 292,000 years, as Spark holds them (declare keyword to read a longer"
          + " one)";
  private static final String WHOLE_MICROS =
      "a duration in whole microseconds, as Spark holds them (declare interval day to second to"
          + " truncate the nanoseconds, or keyword to keep them)";

  private Durations() {}

  /** Nanoseconds are truncated toward zero, so that opposite durations stay opposite. */
  static Conversion toMicros(LeafType leaf, boolean truncateNanos) {
    return switch (leaf.scale()) {
      case 0 -> Casts.multiplying(1_000_000, IN_RANGE);
      case 3 -> Casts.multiplying(1000, IN_RANGE);
      case 6 -> Conversion.IDENTITY;
      default ->
          new Conversion(
              (in, from, out, to) ->
                  (truncateNanos || longAt(in, from) % 1000 == 0)
                      && set(out, to, longAt(in, from) / 1000),
              truncateNanos ? Risk.NONE : Risk.ANY,
              true,
              WHOLE_MICROS);
    };
  }
}
