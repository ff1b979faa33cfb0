package io.esqlfed.index;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.infer.FileSchemaJson;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which rows of a segment still hold under today's columns. A column that was added, dropped
 * or given another type matters only to the files that have it.
 */
public final class ColumnFit {
  /** This is the position of a column that the segment does not have in that form. */
  public static final int NOT_STORED = -1;

  /** Finds for each of the names the rows whose file may have something by it. */
  record PresenceProbe(List<String> sources) implements SegmentProbe<List<BitSet>> {
    @Override
    public List<BitSet> from(SegmentReader segment, DatasetContext context) {
      List<@Nullable Object> schemas = segment.schemas();
      List<BitSet> present = Stream.generate(BitSet::new).limit(sources.size()).toList();
      for (int row = 0; row < schemas.size(); row++) {
        FileKeys keys =
            schemas.get(row) instanceof String json
                ? new FileKeys(FileSchemaJson.read(json, NameMatching.EXACT))
                : null;
        for (int i = 0; i < sources.size(); i++) {
          present.get(i).set(row, keys == null || keys.mayHave(sources.get(i)));
        }
      }
      return present;
    }

    @Override
    public long weighValue(List<BitSet> present) {
      return present.stream().mapToLong(rows -> 100 + rows.size() / Byte.SIZE).sum();
    }
  }

  private final int[] positions;
  private final BitSet outdated = new BitSet();

  /**
   * A column with another type outdates a row only if it is {@code read}, since it may now fail.
   */
  ColumnFit(
      DatasetIndex index, IndexSegment segment, List<IndexedColumn> columns, IntPredicate read) {
    List<IndexedColumn> stored = segment.layout().columns();
    Map<ColumnPath, Integer> unmatched = new HashMap<>();
    stored.forEach(column -> unmatched.put(column.path(), unmatched.size()));
    positions = new int[columns.size()];
    List<IndexedColumn> differing = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      IndexedColumn column = columns.get(i);
      Integer position = unmatched.get(column.path());
      boolean hasPlace = position != null && column.hasPlaceOf(stored.get(position));
      positions[i] =
          position != null && column.equals(stored.get(position)) ? position : NOT_STORED;
      if (hasPlace) {
        unmatched.remove(column.path());
      }
      if (positions[i] == NOT_STORED && (!hasPlace || column.isFilled() || read.test(i))) {
        differing.add(column);
      }
    }
    unmatched.values().stream().sorted().map(stored::get).forEach(differing::add);
    if (!differing.isEmpty()) {
      outdate(index, segment, differing);
    }
  }

  private void outdate(DatasetIndex index, IndexSegment segment, List<IndexedColumn> differing) {
    var probe = new PresenceProbe(differing.stream().map(IndexedColumn::source).toList());
    List<BitSet> present = index.probe(List.of(segment), probe).get(segment);
    // A file's schema leaves out a last, unnamed field of blanks, and what its folder supplies.
    String unnamed =
        "(?i)" + Pattern.quote(index.context().definition().get(Settings.COLUMN_PREFIX)) + "\\d+";
    if (present == null
        || differing.stream()
            .anyMatch(column -> column.isFilled() || column.source().matches(unnamed))) {
      outdated.set(0, segment.chunks().size());
    } else {
      present.forEach(outdated::or);
    }
  }

  boolean holds(int row) {
    return !outdated.get(row);
  }

  /**
   * Returns a column's position in the segment. A column that is read and {@link #NOT_STORED} is
   * null throughout every row that holds.
   */
  public int positionOf(int column) {
    return positions[column];
  }
}
