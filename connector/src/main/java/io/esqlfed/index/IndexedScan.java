package io.esqlfed.index;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.SortKey;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.filter.Values;
import io.esqlfed.format.Aggregate;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.read.TopN;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies the index to one scan. Only a clean chunk is ever skipped or answered, so reading would
 * have found nothing wrong in what is left out.
 */
public final class IndexedScan {
  /** Testing more values than this against a chunk can cost more than reading it. */
  private static final int MAX_SOUGHT_VALUES = 10_000;

  private static final Optional<ValueRange> READ = Optional.of(ValueRange.UNKNOWN);

  /**
   * Holds the aggregates of the chunks that the index answered.
   *
   * @param files has the file of each of the totals
   */
  public record Answers(
      List<StoredFile> files, List<List<@Nullable Object>> totals, Remainder remainder) {}

  private record Promise(Object last, long rows) {}

  private final DatasetIndex index;
  private final ScanSpec spec;
  private final List<StoredFile> files;
  private final Coverage coverage;
  private final List<IndexedChunk> chunks;
  private final ChunkBounds bounds;

  public IndexedScan(DatasetIndex index, ScanSpec spec, List<StoredFile> files) {
    DatasetDefinition definition = spec.context().definition();
    // A ratio of errors is taken over all rows, so all must be read.
    this.index = definition.get(Settings.MAX_ERROR_RATIO) > 0 ? DatasetIndex.NONE : index;
    this.spec = spec;
    this.files = files;
    Set<Integer> needed = spec.request(false, Predicate.all()).needed();
    IntPredicate read =
        column -> definition.isLenient() || definition.rescues() || needed.contains(column);
    coverage = new Coverage(this.index, spec, files, read, chunk -> chunk.head().isClean());
    chunks = files.stream().flatMap(file -> coverage.chunksOf(file).stream()).toList();
    bounds = new ChunkBounds(index, spec, chunks, read);
  }

  /** Leaves out the chunks that the scan's filter, a runtime filter or its top-N rules out. */
  public Remainder prune(Predicate runtimeFilter) {
    TopN top = spec.top();
    SortKey key = top == null ? null : top.keys().get(0);
    boolean keepsEveryRow =
        spec.filter().equals(Predicate.all()) && runtimeFilter.equals(Predicate.all());
    Predicate filter =
        top != null && keepsEveryRow
            ? cutoff(top)
            : withShortLists(new Predicate.And(List.of(spec.filter(), runtimeFilter)));
    List<IndexedChunk> inBounds =
        chunks.stream()
            .filter(
                chunk ->
                    filter.mayMatch(
                        condition -> bounds.of(chunk, condition.column()).mayMatch(condition)))
            .toList();
    Set<IndexedChunk> kept = new HashSet<>();
    if (!inBounds.isEmpty()) {
      var lookups = new BloomLookups(index, bounds, filter, inBounds);
      for (IndexedChunk chunk : inBounds) {
        if (filter.mayMatch(
            condition ->
                lookups.mayMatch(chunk, condition)
                    && bounds.of(chunk, condition.column()).mayMatch(condition))) {
          kept.add(chunk);
        }
      }
    }
    var remainder = new Remainder();
    for (StoredFile file : files) {
      remainder.add(
          file,
          coverage.chunksOf(file),
          chunk ->
              !kept.contains(chunk)
                  ? Optional.empty()
                  : key == null ? READ : Optional.of(bounds.of(chunk, key.column()).range()));
    }
    if (key != null) {
      remainder.sortBy(key);
    }
    return remainder;
  }

  /**
   * Computes the aggregates of every chunk whose statistics give them. The scan must have no
   * filter.
   */
  public Answers answer(List<Aggregate> aggregates) {
    var answers = new Answers(new ArrayList<>(), new ArrayList<>(), new Remainder());
    for (StoredFile file : files) {
      answers.remainder.add(
          file,
          coverage.chunksOf(file),
          chunk -> {
            Optional<List<@Nullable Object>> totals =
                Aggregate.ofPart(
                    aggregates, chunk.head().rows(), column -> bounds.of(chunk, column));
            if (totals.isEmpty()) {
              return READ;
            }
            answers.files.add(file);
            answers.totals.add(totals.get());
            return Optional.empty();
          });
    }
    return answers;
  }

  /**
   * Returns a filter that the first rows match, if the bounds promise enough rows up to some value.
   */
  private Predicate cutoff(TopN top) {
    SortKey key = top.keys().get(0);
    List<Promise> promises = new ArrayList<>();
    chunks.forEach(
        chunk ->
            bounds
                .of(chunk, key.column())
                .announce(key, (last, rows) -> promises.add(new Promise(last, rows))));
    promises.sort((one, other) -> key.compare(one.last(), other.last()));
    long rows = 0;
    for (Promise promise : promises) {
      rows += promise.rows();
      if (rows >= top.rows()) {
        return key.notAfter(promise.last());
      }
    }
    return Predicate.all();
  }

  /** Replaces each very long IN list by the range of its values. */
  private static Predicate withShortLists(Predicate filter) {
    if (filter instanceof Predicate.Condition condition) {
      Collection<Object> values = condition.soughtValues();
      return values.size() <= MAX_SOUGHT_VALUES
          ? condition
          : new Predicate.And(
              List.of(
                  new Predicate.Comparison(
                      condition.column(),
                      Predicate.Operator.GE,
                      Collections.min(values, Values::compare)),
                  new Predicate.Comparison(
                      condition.column(),
                      Predicate.Operator.LE,
                      Collections.max(values, Values::compare))));
    }
    List<Predicate> terms = filter.terms().stream().map(IndexedScan::withShortLists).toList();
    return filter instanceof Predicate.Or ? new Predicate.Or(terms) : new Predicate.And(terms);
  }
}
