package io.esqlfed.format.parquet;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.SortKey;
import io.esqlfed.filter.ValueRange;
import io.esqlfed.format.ColumnStatistics;
import io.esqlfed.format.Cutoff;
import io.esqlfed.format.parquet.encoding.Dictionary;
import io.esqlfed.format.parquet.footer.BloomFilters;
import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.Fetcher;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.PageIndex;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Slice;
import io.esqlfed.format.parquet.footer.Statistics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/**
 * Rules out the row groups and pages of one file in which no row can match a filter, or pass a
 * cutoff.
 */
final class Skipping {
  /** Testing one dictionary entry costs about as much as reading this many rows of its column. */
  private static final int ROWS_PER_ENTRY = 16;

  private static final int SMALL_DICTIONARY = 256;

  /** This limit keeps the bit set of a row group's wanted rows within 32 MiB. */
  private static final int MAX_INDEXED_ROWS = 1 << 28;

  /** Holds a filter column whose statistics, dictionary and indexes apply to its values. */
  private record FilteredColumn(ColumnReader reader, ParquetField.Leaf leaf, Bounds bounds) {
    ColumnStatistics statisticsIn(RowGroup group) throws IOException {
      return bounds.of(group.chunk(leaf).statistics(), group.rows());
    }
  }

  private record BoundedGroup(RowGroup group, @Nullable Object first) {}

  @FunctionalInterface
  private interface ChunkCheck {
    boolean mayMatch(Predicate.Condition condition, FilteredColumn column, Chunk chunk)
        throws IOException;
  }

  private final Predicate fixed;
  private final @Nullable Cutoff cutoff;
  private final Fetcher fetcher;
  private final Map<ColumnPath, FilteredColumn> tested = new HashMap<>();
  private final Set<ColumnPath> alwaysNull = new HashSet<>();

  /** A column that the file lacks has no reader and is not tested, since a folder may fill it. */
  Skipping(Predicate filter, @Nullable Cutoff cutoff, List<ColumnReader> readers, Fetcher fetcher) {
    this.fixed = filter;
    this.cutoff = cutoff;
    this.fetcher = fetcher;
    for (ColumnReader reader : readers) {
      BoundColumn column = reader.column();
      ColumnPath name = column.column().path();
      if (column.isNull()) {
        alwaysNull.add(name);
      }
      column
          .describedLeaf()
          .ifPresent(
              leaf -> tested.put(name, new FilteredColumn(reader, leaf, new Bounds(column))));
    }
  }

  boolean keepsEveryGroup() {
    return cutoff == null && fixed.columns().isEmpty();
  }

  /** Puts first the row groups whose bounds promise most, since they narrow the cutoff soonest. */
  List<RowGroup> inReadingOrder(List<RowGroup> groups) throws IOException {
    FilteredColumn column = cutoff == null ? null : tested.get(cutoff.key().column());
    if (cutoff == null || column == null) {
      return groups;
    }
    SortKey key = cutoff.key();
    List<BoundedGroup> ranked = new ArrayList<>();
    for (RowGroup group : groups) {
      ColumnStatistics statistics = column.statisticsIn(group);
      statistics.announce(key, cutoff::expect);
      ranked.add(new BoundedGroup(group, key.firstOf(statistics.range())));
    }
    ranked.sort((one, other) -> key.compare(one.first(), other.first()));
    return ranked.stream().map(BoundedGroup::group).toList();
  }

  private Predicate filter() {
    return cutoff == null ? fixed : new Predicate.And(List.of(fixed, cutoff.filter()));
  }

  /** Tests the row group's statistics, and only then reads its bloom filters. */
  boolean mayMatch(RowGroup group) throws IOException {
    return mayMatch(filter(), group, (condition, column, chunk) -> true)
        && mayMatch(fixed, group, this::byBloomFilter);
  }

  /** Tests the dictionaries of the row group, on which the readers must be open. */
  boolean dictionariesMayMatch(RowGroup group) throws IOException {
    return mayMatch(filter(), group, Skipping::byDictionary);
  }

  /** Returns the rows of the pages that may match, or null for all rows. */
  @Nullable BitSet rowsThatMayMatch(RowGroup group) throws IOException {
    Optional<List<Long>> known = cutoff == null ? Optional.empty() : cutoff.rows();
    if (group.rows() > MAX_INDEXED_ROWS || (tested.isEmpty() && known.isEmpty())) {
      return null;
    } else if (known.isPresent()) {
      return rowsAmong(known.get(), group);
    }
    Map<ColumnPath, Pages> read = new HashMap<>();
    announcePages(group, read);
    BitSet rows = rowsThatMayMatch(filter(), group, read);
    return rows.cardinality() == group.rows() ? null : rows;
  }

  /** Tests each condition by its chunk's statistics first, and then by the given test. */
  private boolean mayMatch(Predicate predicate, RowGroup group, ChunkCheck test)
      throws IOException {
    return predicate.mayMatch(
        condition -> {
          FilteredColumn column = tested.get(condition.column());
          return column == null
              ? mayMatchUntested(condition)
              : column.statisticsIn(group).mayMatch(condition)
                  && test.mayMatch(condition, column, group.chunk(column.leaf()));
        });
  }

  private boolean mayMatchUntested(Predicate.Condition condition) {
    return !alwaysNull.contains(condition.column()) || ValueRange.of(null).mayMatch(condition);
  }

  private boolean byBloomFilter(Predicate.Condition condition, FilteredColumn column, Chunk chunk)
      throws IOException {
    Collection<Object> values = condition.soughtValues();
    LeafType stored = column.leaf().stored();
    if (values.isEmpty() || !BloomHashes.canLookUp(column.reader().column(), stored)) {
      return true;
    }
    Optional<BloomFilter> bloom = BloomFilters.read(chunk, fetcher);
    return bloom.isEmpty()
        || values.stream().anyMatch(value -> BloomHashes.mayContain(bloom.get(), stored, value));
  }

  private static boolean byDictionary(
      Predicate.Condition condition, FilteredColumn column, Chunk chunk) throws IOException {
    if (condition instanceof Predicate.IsNull || !chunk.isAllInDictionary()) {
      return true;
    }
    Dictionary dictionary = column.reader().field().dictionary();
    if (dictionary.size() == 0
        || dictionary.size() > Math.max(SMALL_DICTIONARY, chunk.rows() / ROWS_PER_ENTRY)) {
      return true;
    }
    for (int entry = 0; entry < dictionary.size(); entry++) {
      Object value = column.bounds().valueOf(dictionary.values(), entry);
      // An entry that does not convert is left for the reader to report.
      if (value == null || ValueRange.of(value).mayMatch(condition)) {
        return true;
      }
    }
    return false;
  }

  private record Pages(PageIndex index, List<Statistics> stored, Bounds bounds) {
    ColumnStatistics statistics(int page) {
      return bounds.of(stored.get(page), index.firstRow(page + 1) - index.firstRow(page));
    }
  }

  private void announcePages(RowGroup group, Map<ColumnPath, Pages> read) throws IOException {
    FilteredColumn column = cutoff == null ? null : tested.get(cutoff.key().column());
    if (cutoff == null || column == null) {
      return;
    }
    Pages pages = pagesOf(column, group, read);
    for (int page = 0; pages != null && page < pages.index().size(); page++) {
      pages.statistics(page).announce(cutoff.key(), cutoff::expect);
    }
  }

  /** Returns null if the column has no page index in the row group. */
  private @Nullable Pages pagesOf(
      FilteredColumn column, RowGroup group, Map<ColumnPath, Pages> read) throws IOException {
    Chunk chunk = group.chunk(column.leaf());
    ColumnPath name = column.reader().column().column().path();
    if (!read.containsKey(name)
        && chunk.offsetIndex().isPresent()
        && chunk.columnIndex().isPresent()) {
      List<Slice> bytes =
          fetcher.read(List.of(chunk.columnIndex().get(), chunk.offsetIndex().get()));
      var index = new PageIndex(chunk, bytes.get(1));
      read.put(name, new Pages(index, index.statistics(bytes.get(0)), column.bounds()));
    }
    return read.get(name);
  }

  private BitSet rowsThatMayMatch(Predicate predicate, RowGroup group, Map<ColumnPath, Pages> read)
      throws IOException {
    if (predicate instanceof Predicate.Condition condition) {
      return rowsOfPages(condition, group, read);
    }
    boolean isOr = predicate instanceof Predicate.Or;
    BitSet rows = allRowsIf(!isOr, group);
    for (Predicate term : predicate.terms()) {
      if (isOr) {
        rows.or(rowsThatMayMatch(term, group, read));
      } else {
        rows.and(rowsThatMayMatch(term, group, read));
      }
    }
    return rows;
  }

  private BitSet rowsOfPages(
      Predicate.Condition condition, RowGroup group, Map<ColumnPath, Pages> read)
      throws IOException {
    FilteredColumn column = tested.get(condition.column());
    if (column == null) {
      return allRowsIf(mayMatchUntested(condition), group);
    }
    Chunk chunk = group.chunk(column.leaf());
    // Spark adds IS NOT NULL to most filters, and with no nulls it is not worth a read.
    boolean matchesAll =
        condition instanceof Predicate.IsNull isNull
            && isNull.negated()
            && chunk.statistics().nulls() == 0;
    Pages pages = matchesAll ? null : pagesOf(column, group, read);
    if (pages == null) {
      return allRowsIf(column.statisticsIn(group).mayMatch(condition), group);
    }

    var rows = new BitSet((int) group.rows());
    for (int page = 0; page < pages.index().size(); page++) {
      if (pages.statistics(page).mayMatch(condition)) {
        rows.set((int) pages.index().firstRow(page), (int) pages.index().firstRow(page + 1));
      }
    }
    return rows;
  }

  private static BitSet rowsAmong(List<Long> rowsOfFile, RowGroup group) {
    var rows = new BitSet();
    for (long row : rowsOfFile) {
      if (row >= group.firstRow() && row < group.firstRow() + group.rows()) {
        rows.set((int) (row - group.firstRow()));
      }
    }
    return rows;
  }

  private static BitSet allRowsIf(boolean all, RowGroup group) {
    var rows = new BitSet();
    rows.set(0, all ? (int) group.rows() : 0);
    return rows;
  }
}
