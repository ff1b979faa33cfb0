package io.esqlfed.benchmark;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Holds a query's rows, and compares them regardless of row order and numeric types. */
final class QueryResult {
  /** Engines add doubles up in different orders, which moves a sum's last digits. */
  private static final double TOLERANCE = 1e-9;

  private final List<List<Object>> rows;

  /** Rows are told apart by their first value. */
  QueryResult(List<List<Object>> rows) {
    this.rows = rows.stream().sorted(Comparator.comparing(r -> String.valueOf(r.get(0)))).toList();
  }

  boolean agreesWith(QueryResult other) {
    return pairwise(rows, other.rows, (a, b) -> pairwise(a, b, QueryResult::same));
  }

  private static <T> boolean pairwise(List<T> left, List<T> right, BiPredicate<T, T> same) {
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> same.test(left.get(i), right.get(i)));
  }

  private static boolean same(Object left, Object right) {
    if (left instanceof Double a && right instanceof Double b) {
      return Math.abs(a - b) <= TOLERANCE * Math.max(Math.abs(a), Math.abs(b));
    }
    if (left instanceof Number && right instanceof Number) {
      return left.toString().equals(right.toString());
    }
    return Objects.equals(left, right);
  }

  @Override
  public String toString() {
    return rows.toString();
  }
}
