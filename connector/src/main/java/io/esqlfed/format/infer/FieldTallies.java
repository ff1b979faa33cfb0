package io.esqlfed.format.infer;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InferredType;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds a tally for each field of many JSON objects. Variants of a name that {@link NameMatching}
 * treats as equal are one field, unless they were seen in the same object.
 */
public final class FieldTallies {
  /** Holds the tally of one variant of a name. */
  public static final class FieldTally {
    private final Tally tally;
    private final NameVariants variants;
    private boolean isDistinct;

    private FieldTally(Tally tally, NameVariants variants) {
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

  public FieldTallies(CandidateTypes candidates, NameMatching names) {
    this.candidates = candidates;
    this.names = names;
  }

  public void startObject() {
    object++;
  }

  /** Returns the entry for a name, and appends one if the name is new. */
  public FieldTally entry(ColumnPath name) {
    return entries.computeIfAbsent(
        name,
        unused ->
            new FieldTally(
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
  public List<FileColumn> columns() {
    List<FileColumn> columns = new ArrayList<>();
    Map<String, Integer> firstVariant = new HashMap<>();
    entries.forEach(
        (name, entry) -> {
          Integer first = firstVariant.putIfAbsent(names.key(name), columns.size());
          if (first == null || entry.isDistinct) {
            columns.add(new FileColumn(name, entry.tally.inferredType()));
          } else {
            FileColumn earlier = columns.get(first);
            InferredType merged = earlier.inferredType().merge(entry.tally.inferredType());
            columns.set(first, new FileColumn(earlier.path(), merged));
          }
        });
    return List.copyOf(columns);
  }
}
