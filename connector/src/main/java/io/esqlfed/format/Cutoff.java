package io.esqlfed.format;

import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.SortKey;
import java.util.List;
import java.util.Optional;

/** Tells a source which rows can still be among the first of a top-N, and hears what it expects. */
public interface Cutoff {
  /** Returns the first key of the order. */
  SortKey key();

  /** Returns a filter that every wanted row matches. It narrows as the scan goes on. */
  Predicate filter();

  /** Returns the rows wanted of the open file, counted from 0, once they are known. */
  Optional<List<Long>> rows();

  /**
   * Reports that the open split has that many rows whose {@link #key} does not follow the value.
   */
  void expect(Object value, long rows);
}
