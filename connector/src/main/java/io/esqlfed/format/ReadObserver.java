package io.esqlfed.format;

import io.esqlfed.Warning;
import java.util.function.Supplier;

/** Hears what a {@link RecordSource} meets, and may end the read by throwing. */
public interface ReadObserver {
  /**
   * A structural error. The record is not in any batch.
   *
   * @param advice asked for only during this call, and only where it will be shown
   */
  void malformed(RecordPosition place, String reason, Supplier<Advice> advice);

  /** A structural error that no setting of the format would change. */
  default void malformed(RecordPosition place, String reason) {
    malformed(place, reason, () -> Advice.NONE);
  }

  /**
   * A value that does not fit its column, in a row of the current batch.
   *
   * @param expected what would have fitted, such as "a whole number"
   */
  void badValue(int row, int column, String value, String expected);

  /** A field that holds a value and matches no column. Told at most once for each file and name. */
  void unknownField(RecordPosition place, String name);

  /** Reports that the open file lacks a column that the query reads. */
  void missingColumn(int column);

  void warn(Warning warning);

  void count(Counter counter, long amount);
}
