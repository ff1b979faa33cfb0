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
 * Turns the levels of one leaf into the entries and nulls of the vectors above it. Leaves under one
 * list all describe its entries: the first of them makes the entries, and the others count along.
 */
final class Assembler {
  /** From the column's field down to the leaf. */
  private final ParquetField[] path;

  /** For each depth but the last, the position of the next field among its siblings. */
  private final int[] ordinals;

  private final int[] definedAt;

  /** The depth of the list or map that each repetition level, from 1, continues. */
  private final int[] depthOfRepetition;

  /** The least depth whose field has this leaf as its first. */
  private final int firstLed;

  private final Vector[] vectors;

  /** The vectors again, where they are lists or maps. */
  private final @Nullable RepeatedVector[] lists;

  /** The index in each depth's vector of the value being assembled. */
  private final int[] indexes;

  /** How many entries each list or map has in this batch. */
  private final int[] entries;

  Assembler(List<ParquetField> path, int[] ordinals) {
    this.path = path.toArray(ParquetField[]::new);
    this.ordinals = ordinals;
    definedAt = path.stream().mapToInt(ParquetField::definedAt).toArray();
    depthOfRepetition =
        IntStream.range(-1, path.size())
            .filter(depth -> depth < 0 || path.get(depth) instanceof ParquetField.Repeated)
            .toArray();
    int led = ordinals.length;
    while (led > 0 && ordinals[led - 1] == 0) {
      led--;
    }
    firstLed = led;
    vectors = new Vector[path.size()];
    lists = new RepeatedVector[path.size()];
    indexes = new int[path.size()];
    entries = new int[path.size()];
  }

  /** Starts a batch in the column's vector, and returns the leaf's. */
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

  /** Sets the index of the row that starts next. */
  void startAt(int row) {
    indexes[0] = row - 1;
  }

  /** Takes levels, notes the index of each value among them, and returns how many there are. */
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
      } else if (depth >= firstLed) {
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
    if (depth >= firstLed) {
      list.add(index);
    } else if (Integer.compareUnsigned(entry - list.start(index), list.length(index)) >= 0) {
      throw damaged();
    }
    indexes[depth + 1] = entry;
  }

  /**
   * Checks a batch once it is read.
   *
   * @param counted how many entries the leaves before this one found in each list and map
   */
  void finish(Map<Vector, Integer> counted) throws IOException {
    for (int depth = 0; depth < ordinals.length; depth++) {
      Integer earlier = counted.put(vectors[depth], entries[depth]);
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
