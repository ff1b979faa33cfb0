package io.esqlfed.time;

/** Holds the result of parsing a date or a time. One instance is reused for many values. */
public final class ParsedTimestamp {
  public static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Says how much the text held, from least to most. Each constant widens to the next. */
  public enum Precision {
    DATE,
    LOCAL_TIME,
    ZONED_TIME
  }

  private long micros;
  private boolean truncated;
  private Precision precision = Precision.DATE;

  /**
   * Records a result.
   *
   * @param micros counts from the epoch, rounded down; text with no zone is taken as UTC
   * @param truncated is whether non-zero digits below the microsecond were dropped
   */
  public void set(long micros, boolean truncated, Precision precision) {
    this.micros = micros;
    this.truncated = truncated;
    this.precision = precision;
  }

  public long micros() {
    return micros;
  }

  public boolean wasTruncated() {
    return truncated;
  }

  public Precision precision() {
    return precision;
  }
}
