package io.esqlfed.time;

/** The result of parsing a date or a time. One instance is filled again and again. */
public final class ParsedTimestamp {
  public static final long MICROS_PER_DAY = 86_400_000_000L;

  /** What the text held, from least to most; each kind widens to the next. */
  public enum Precision {
    DATE,
    LOCAL_TIME,
    ZONED_TIME
  }

  private long micros;
  private boolean cut;
  private Precision kind = Precision.DATE;

  /**
   * Records a result.
   *
   * @param micros since the epoch, rounded down; text with no zone is taken as UTC
   * @param cut whether non-zero digits below the microsecond were left out
   */
  public void set(long micros, boolean cut, Precision kind) {
    this.micros = micros;
    this.cut = cut;
    this.kind = kind;
  }

  public long micros() {
    return micros;
  }

  public boolean wasTruncated() {
    return cut;
  }

  public Precision kind() {
    return kind;
  }
}
