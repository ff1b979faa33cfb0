package io.esqlfed.read;

import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.SortKey;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.Cutoff;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Drops the rows that cannot be among a task's first in an order. It holds only keys, and Spark
 * sorts the rows that it lets pass.
 *
 * <p>In one pass, a row passes if it is among the first of those read so far. A source that can go
 * back to single rows is read twice: no row passes at first, and then only the very first ones are
 * read again, with all their columns.
 */
final class TopRows implements Cutoff {
  private record Ranked(
      List<@Nullable Object> key, long batch, int row, String file, long rowInFile) {}

  private final List<SortKey> keys;
  private final int wanted;
  private final boolean keepsEveryRow;
  private final boolean takesTwoPasses;
  private final RecordSource source;
  private final BatchColumns columns;
  private final boolean[] isAmongFirst;

  /** The head of the queue is the last of the first rows. */
  private final PriorityQueue<Ranked> first;

  /** The source has promised enough rows whose first key does not follow this value. */
  private @Nullable Object promised;

  private @Nullable BatchFilter candidates;
  private long batch;
  private String file = "";

  /** In the second pass this holds the rows to read, by file. */
  private @Nullable Map<String, List<Long>> found;

  /** What a source expects counts only if no filter or error can drop a row. */
  TopRows(
      TopN top,
      boolean keepsEveryRow,
      boolean takesTwoPasses,
      RecordSource source,
      BatchColumns columns) {
    this.takesTwoPasses = takesTwoPasses;
    this.source = source;
    this.keys = top.keys();
    this.wanted = top.rows();
    this.keepsEveryRow = keepsEveryRow;
    this.columns = columns;
    isAmongFirst = new boolean[source.capacity()];
    first = new PriorityQueue<>((one, other) -> compare(other.key(), one.key()));
  }

  @Override
  public SortKey key() {
    return keys.get(0);
  }

  @Override
  public Predicate filter() {
    if (found != null) {
      return Predicate.all();
    }
    return new Predicate.And(
        List.of(
            promised == null ? Predicate.all() : key().notAfter(promised),
            first.size() < wanted ? Predicate.all() : before(first.element().key(), 0)));
  }

  @Override
  public Optional<List<Long>> rows() {
    return Optional.ofNullable(found).map(rows -> rows.getOrDefault(file, List.of()));
  }

  @Override
  public void expect(Object value, long rows) {
    if (keepsEveryRow
        && rows >= wanted
        && (promised == null || key().compare(value, promised) < 0)) {
      promised = value;
      candidates = null;
    }
  }

  /** Returns whether rows whose first key lies in the range may be among the first. */
  boolean mayWant(ValueRange keyRange) {
    return keyRange.equals(ValueRange.UNKNOWN)
        || ValueRange.mayMatch(
            filter(), column -> column.equals(key().column()) ? keyRange : ValueRange.UNKNOWN);
  }

  void startFile(String path) {
    file = path;
  }

  /** Ends a pass over the splits, and returns the files that must be read again. */
  Set<String> endPass() {
    if (!takesTwoPasses || found != null) {
      return Set.of();
    }
    found =
        first.stream()
            .collect(
                Collectors.groupingBy(
                    Ranked::file, Collectors.mapping(Ranked::rowInFile, Collectors.toList())));
    return found.keySet();
  }

  void apply(Selection rows) throws IOException {
    if (found != null) {
      return;
    } else if (candidates == null) {
      candidates = new BatchFilter(filter(), columns, isAmongFirst.length);
    }
    candidates.apply(rows);
    if (rows.size() == 0) {
      return;
    }
    List<Vector> vectors = new ArrayList<>();
    for (SortKey key : keys) {
      vectors.add(columns.decodeToTest(columns.indexOf(key.column()), rows));
    }
    batch++;
    // Data is more often ascending than descending, and the best rows should come first.
    for (int i = 0; i < rows.size(); i++) {
      offer(vectors, rows.row(key().descending() ? rows.size() - 1 - i : i));
    }
    rows.retain(isAmongFirst, true);
    rows.truncate(takesTwoPasses ? 0 : rows.size());
    candidates = null;
  }

  private void offer(List<Vector> vectors, int row) {
    isAmongFirst[row] = first.size() < wanted || comesBefore(vectors, row, first.element().key());
    if (isAmongFirst[row]) {
      List<@Nullable Object> key = new ArrayList<>(vectors.size());
      vectors.forEach(vector -> key.add(valueOf(vector, row)));
      long rowInFile = takesTwoPasses ? source.recordPosition(row).row() - 1 : 0;
      first.add(new Ranked(key, batch, row, file, rowInFile));
    }
    if (first.size() > wanted) {
      Ranked displaced = first.remove();
      if (displaced.batch() == batch) {
        isAmongFirst[displaced.row()] = false;
      }
    }
  }

  private boolean comesBefore(List<Vector> vectors, int row, List<@Nullable Object> other) {
    int order = 0;
    for (int i = 0; order == 0 && i < keys.size(); i++) {
      order = keys.get(i).compare(valueOf(vectors.get(i), row), other.get(i));
    }
    return order < 0;
  }

  private static @Nullable Object valueOf(Vector vector, int row) {
    return vector.isNullAt(row) ? null : vector.value(row);
  }

  private int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
    int order = 0;
    for (int i = 0; order == 0 && i < keys.size(); i++) {
      order = keys.get(i).compare(left.get(i), right.get(i));
    }
    return order;
  }

  /** Returns the condition that a row comes before those values, by the keys from the i-th on. */
  private Predicate before(List<@Nullable Object> values, int i) {
    Predicate wins = keys.get(i).before(values.get(i));
    if (i == keys.size() - 1) {
      return wins;
    }
    return new Predicate.And(
        List.of(
            keys.get(i).notAfter(values.get(i)),
            new Predicate.Or(List.of(wins, before(values, i + 1)))));
  }
}
