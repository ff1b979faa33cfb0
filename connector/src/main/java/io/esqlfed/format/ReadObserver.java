package io.esqlfed.format;

import io.esqlfed.Warning;
import java.util.function.Supplier;

/** Receives problems and counts from a {@link RecordSource}, and may end the read by throwing. */
public interface ReadObserver {
  /**
   * Reports a malformed record, and returns whether and how it becomes that row of the batch.
   *
   * @param advice is evaluated only during this call, and only if it will be shown
   */
  MalformedAction malformed(
      int row, RecordPosition position, String reason, Supplier<Advice> advice);

  /**
   * Reports a value in the current batch that does not fit its column.
   *
   * @param expected describes a valid value, such as "a whole number"
   */
  void badValue(int row, int column, String value, String expected);

  /** Reports a non-null field that matches no column, at most once for each file and name. */
  void unknownField(RecordPosition position, String name);

  /** Reports that the open file lacks a column that the query reads. */
  void missingColumn(int column);

  void warn(Warning warning);

  void count(Counter counter, long amount);
}
