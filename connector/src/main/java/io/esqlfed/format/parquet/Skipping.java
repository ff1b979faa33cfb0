package io.esqlfed.format.parquet;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.ValueRange;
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

/** Rules out the row groups and pages of one file in which no row can match a filter. */
final class Skipping {
  /** Testing one dictionary entry costs about as much as reading this many rows of its column. */
  private static final int ROWS_PER_ENTRY = 16;

  private static final int SMALL_DICTIONARY = 256;

  /** This limit keeps the bit set of a row group's wanted rows within 32 MiB. */
  private static final int MAX_INDEXED_ROWS = 1 << 28;

  /** Holds a filter column whose statistics, dictionary and indexes apply to its values. */
  private record FilteredColumn(ColumnReader reader, ParquetField.Leaf leaf, Bounds bounds) {}

  @FunctionalInterface
  private interface ChunkCheck {
    boolean mayMatch(Predicate.Condition condition, FilteredColumn column, Chunk chunk)
        throws IOException;
  }

  private final Predicate filter;
  private final Fetcher fetcher;
  private final Map<ColumnPath, FilteredColumn> tested = new HashMap<>();
  private final Set<ColumnPath> alwaysNull = new HashSet<>();

  /** A column that the file lacks has no reader and is not tested, since a folder may fill it. */
  Skipping(Predicate filter, List<ColumnReader> readers, Fetcher fetcher) {
    this.filter = filter;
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

  /** Tests the row group's statistics, and only then reads its bloom filters. */
  boolean mayMatch(RowGroup group) throws IOException {
    return mayMatch(filter, group, (condition, column, chunk) -> true)
        && mayMatch(filter, group, this::byBloomFilter);
  }

  /** Tests the dictionaries of the row group, on which the readers must be open. */
  boolean dictionariesMayMatch(RowGroup group) throws IOException {
    return mayMatch(filter, group, Skipping::byDictionary);
  }

  /** Returns the rows of the pages that may match, or null for all rows. */
  @Nullable BitSet rowsThatMayMatch(RowGroup group) throws IOException {
    if (tested.isEmpty() || group.rows() > MAX_INDEXED_ROWS) {
      return null;
    }
    BitSet rows = rowsThatMayMatch(filter, group, new HashMap<>());
    return rows.cardinality() == group.rows() ? null : rows;
  }

  /** Tests each condition by its chunk's statistics first, and then by the given test. */
  private boolean mayMatch(Predicate predicate, RowGroup group, ChunkCheck test)
      throws IOException {
    if (predicate instanceof Predicate.Condition condition) {
      FilteredColumn column = tested.get(condition.column());
      if (column == null) {
        return mayMatchUntested(condition);
      }
      Chunk chunk = group.chunk(column.leaf());
      return column.bounds().mayMatch(condition, chunk.statistics())
          && test.mayMatch(condition, column, chunk);
    }
    boolean isOr = predicate instanceof Predicate.Or;
    for (Predicate term : predicate.terms()) {
      if (mayMatch(term, group, test) == isOr) {
        return isOr;
      }
    }
    return !isOr;
  }

  private boolean mayMatchUntested(Predicate.Condition condition) {
    return !alwaysNull.contains(condition.column()) || ValueRange.of(null).mayMatch(condition);
  }

  private boolean byBloomFilter(Predicate.Condition condition, FilteredColumn column, Chunk chunk)
      throws IOException {
    Collection<Object> values = BloomHashes.valuesOf(condition);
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

  private record Pages(PageIndex index, List<Statistics> statistics) {}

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
    if (matchesAll || chunk.offsetIndex().isEmpty() || chunk.columnIndex().isEmpty()) {
      return allRowsIf(column.bounds().mayMatch(condition, chunk.statistics()), group);
    }
    Pages pages = read.get(condition.column());
    if (pages == null) {
      List<Slice> bytes =
          fetcher.read(List.of(chunk.columnIndex().get(), chunk.offsetIndex().get()));
      var index = new PageIndex(chunk, bytes.get(1));
      pages = new Pages(index, index.statistics(bytes.get(0)));
      read.put(condition.column(), pages);
    }
    var rows = new BitSet((int) group.rows());
    for (int page = 0; page < pages.index().size(); page++) {
      if (column.bounds().mayMatch(condition, pages.statistics().get(page))) {
        rows.set((int) pages.index().firstRow(page), (int) pages.index().firstRow(page + 1));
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
