package io.esqlfed.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.text.Cell;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Holds a tally for each field of many JSON objects. Variants of a name that {@link NameMatching}
 * treats as equal are one field, unless they were seen in the same object.
 */
public final class FieldTallies {
  /** Holds the tally of one variant of a name. */
  public static final class FieldTally {
    public final ColumnPath path;
    private final byte[] key;
    private final Tally tally;
    private final NameVariants variants;
    private boolean isDistinct;

    /** This field followed last time, and objects mostly repeat their order. */
    private @Nullable FieldTally next;

    private FieldTally(ColumnPath path, Tally tally, NameVariants variants) {
      this.path = path;
      this.key = path.last().getBytes(UTF_8);
      this.tally = tally;
      this.variants = variants;
    }
  }

  /** Remembers which variant of a name was seen last, and in which object. */
  private static final class NameVariants {
    @Nullable FieldTally last;
    long object;
  }

  private final CandidateTypes candidates;
  private final NameMatching names;
  private final Map<ColumnPath, FieldTally> entries = new LinkedHashMap<>();
  private final Map<String, NameVariants> variants = new HashMap<>();
  private long object;
  private @Nullable FieldTally first;
  private @Nullable FieldTally previous;

  public FieldTallies(CandidateTypes candidates, NameMatching names) {
    this.candidates = candidates;
    this.names = names;
  }

  public void startObject() {
    object++;
    previous = null;
  }

  /** Returns the entry for the current object's next key, and tells {@code added} if it is new. */
  public FieldTally member(ColumnPath parent, byte[] bytes, long key, Consumer<ColumnPath> added) {
    FieldTally entry = previous == null ? first : previous.next;
    if (entry == null
        || !Arrays.equals(entry.key, 0, entry.key.length, bytes, Cell.start(key), Cell.end(key))) {
      ColumnPath path = parent.child(Cell.text(bytes, key));
      if (!entries.containsKey(path)) {
        added.accept(path);
      }
      entry = entry(path);
      if (previous == null) {
        first = entry;
      } else {
        previous.next = entry;
      }
    }
    previous = entry;
    return entry;
  }

  /** Returns the entry for a name, and appends one if the name is new. */
  public FieldTally entry(ColumnPath name) {
    return entries.computeIfAbsent(
        name,
        unused ->
            new FieldTally(
                name,
                new Tally(candidates, names),
                variants.computeIfAbsent(names.key(name), key -> new NameVariants())));
  }

  /** Notes that the current object has this field, and returns its tally. */
  public Tally visit(FieldTally entry) {
    FieldTally last = entry.variants.last;
    if (last != null && last != entry && entry.variants.object == object) {
      last.isDistinct = true;
      entry.isDistinct = true;
    }
    entry.variants.last = entry;
    entry.variants.object = object;
    return entry.tally;
  }

  /** Returns the fields in order of first appearance, each under its first variant. */
  public List<FileColumn> columns(UnaryOperator<ColumnPath> naming) {
    List<FileColumn> columns = new ArrayList<>();
    Map<String, Integer> firstVariant = new HashMap<>();
    entries.forEach(
        (name, entry) -> {
          Integer first = firstVariant.putIfAbsent(names.key(name), columns.size());
          if (first == null || entry.isDistinct) {
            columns.add(new FileColumn(naming.apply(name), entry.tally.inferredType()));
          } else {
            FileColumn earlier = columns.get(first);
            InferredType merged = earlier.inferredType().merge(entry.tally.inferredType());
            columns.set(first, new FileColumn(earlier.path(), merged));
          }
        });
    return List.copyOf(columns);
  }
}
