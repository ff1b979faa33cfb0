package io.esqlfed.index;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Says what the entries of a segment were made under.
 *
 * @param filtered holds the positions of the columns that have Bloom filters
 */
public record SegmentLayout(
    ReadingSettings settings, List<IndexedColumn> columns, Set<Integer> filtered)
    implements Serializable {
  /** A named column that the table has lost, or that is no longer a scalar, gets no filter. */
  public static SegmentLayout of(
      DatasetContext given, ScanSpec spec, Collection<ColumnPath> named) {
    List<IndexedColumn> columns = IndexedColumn.of(spec.partitions());
    NameMatching names = given.names();
    Set<String> keys =
        named.stream().map(path -> names.key(path.quoted())).collect(Collectors.toSet());
    return new SegmentLayout(
        ReadingSettings.of(given, spec),
        columns,
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    columns.get(i).hasBounds()
                        && keys.contains(names.key(columns.get(i).path().quoted())))
            .boxed()
            .collect(Collectors.toSet()));
  }

  public boolean hasFilter(IndexedColumn column) {
    return filtered.stream().anyMatch(position -> columns.get(position).equals(column));
  }
}
