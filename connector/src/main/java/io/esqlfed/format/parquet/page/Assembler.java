package io.esqlfed.format.parquet.page;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.UnsupportedFeature;
import io.esqlfed.format.vector.MapVector;
import io.esqlfed.format.vector.RepeatedVector;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the levels of one leaf into the entries and nulls of the vectors above it. All leaves under
 * a list describe the same entries, so the first leaf creates them and the others only check them.
 */
final class Assembler {
  /** Lists the fields from the column's own down to the leaf. */
  private final ParquetField[] path;

  /** Holds, for each depth but the last, the position of the next field among its siblings. */
  private final int[] ordinals;

  private final int[] definedAt;

  /** Maps each repetition level, from 1, to the depth of the list or map that it continues. */
  private final int[] depthOfRepetition;

  /** From this depth down, this leaf is the first of each field, and so creates its entries. */
  private final int firstOwnedDepth;

  private final Vector[] vectors;

  /** Repeats the vectors that are lists or maps, and is null at other depths. */
  private final @Nullable RepeatedVector[] lists;

  /** Holds the index in each depth's vector of the value being assembled. */
  private final int[] indexes;

  /** Counts the entries that each list or map has in this batch. */
  private final int[] entries;

  Assembler(List<ParquetField> path, int[] ordinals) {
    this.path = path.toArray(ParquetField[]::new);
    this.ordinals = ordinals;
    definedAt = path.stream().mapToInt(ParquetField::definedAt).toArray();
    depthOfRepetition =
        IntStream.range(-1, path.size())
            .filter(depth -> depth < 0 || path.get(depth) instanceof ParquetField.Repeated)
            .toArray();
    int owned = ordinals.length;
    while (owned > 0 && ordinals[owned - 1] == 0) {
      owned--;
    }
    firstOwnedDepth = owned;
    vectors = new Vector[path.size()];
    lists = new RepeatedVector[path.size()];
    indexes = new int[path.size()];
    entries = new int[path.size()];
  }

  /** Starts a batch in the column's vector, and returns the leaf's vector. */
  Vector begin(Vector column) {
    Vector vector = column;
    for (int depth = 0; depth < path.length; depth++) {
      vectors[depth] = vector;
      lists[depth] = vector instanceof RepeatedVector list ? list : null;
      entries[depth] = 0;
      if (depth < ordinals.length) {
        vector = vector.getChild(ordinals[depth]);
      }
    }
    return vector;
  }

  void startAt(int row) {
    indexes[0] = row - 1;
  }

  /** Consumes levels, stores each value's index in {@code valueRows}, and returns their number. */
  int add(int[] repetitions, int[] definitions, int from, int to, int[] valueRows)
      throws IOException {
    int leafDepth = path.length - 1;
    int values = 0;
    for (int i = from; i < to; i++) {
      int depth = 0;
      if (repetitions[i] == 0) {
        indexes[0]++;
      } else {
        depth = continueList(repetitions[i], definitions[i]);
      }
      if (descend(depth, definitions[i])) {
        valueRows[values++] = indexes[leafDepth];
      }
    }
    return values;
  }

  /** Adds an entry to the list that a level continues, and returns the depth of that entry. */
  private int continueList(int repetition, int definition) throws IOException {
    if (repetition >= depthOfRepetition.length) {
      throw damaged();
    }
    int depth = depthOfRepetition[repetition];
    if (definition <= definedAt[depth] || entries[depth] == 0) {
      throw damaged();
    }
    addEntry(requireNonNull(lists[depth]), depth);
    return depth + 1;
  }

  /** Starts the fields from that depth down, and returns whether the leaf has a value. */
  private boolean descend(int from, int definition) throws IOException {
    int leafDepth = path.length - 1;
    for (int depth = from; depth < leafDepth; depth++) {
      int index = indexes[depth];
      if (definition < definedAt[depth]) {
        vectors[depth].setNull(index);
      }
      RepeatedVector list = lists[depth];
      if (list == null) {
        indexes[depth + 1] = index;
        continue;
      } else if (depth >= firstOwnedDepth) {
        list.begin(index);
      }
      if (definition <= definedAt[depth]) {
        return false;
      }
      addEntry(list, depth);
    }
    if (definition < definedAt[leafDepth]) {
      vectors[leafDepth].setNull(indexes[leafDepth]);
      return false;
    }
    return true;
  }

  private void addEntry(RepeatedVector list, int depth) throws IOException {
    int index = indexes[depth];
    int entry = entries[depth]++;
    if (depth >= firstOwnedDepth) {
      list.add(index);
    } else if (Integer.compareUnsigned(entry - list.start(index), list.length(index)) >= 0) {
      throw damaged();
    }
    indexes[depth + 1] = entry;
  }

  /** Checks a finished batch against the entry counts that earlier leaves left in the map. */
  void finish(Map<Vector, Integer> entryCounts) throws IOException {
    for (int depth = 0; depth < ordinals.length; depth++) {
      Integer earlier = entryCounts.put(vectors[depth], entries[depth]);
      if (earlier != null && earlier != entries[depth]) {
        throw damaged();
      } else if (vectors[depth] instanceof MapVector map && map.getChild(0).hasNull()) {
        throw new UnsupportedFeature("its map " + path[depth].name() + " has a null key");
      }
    }
  }

  private IOException damaged() {
    return new IOException("the levels of " + path[0].name() + " contradict each other");
  }
}
