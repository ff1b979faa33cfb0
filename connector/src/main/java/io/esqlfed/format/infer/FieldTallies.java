package io.esqlfed.format.infer;

import io.esqlfed.ColumnPath;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tallies of the fields of many JSON objects. Spellings of a name that {@link NameMatching}
 * cannot tell apart are one field, unless they were seen in one object.
 */
public final class FieldTallies {
  /** One spelling of a name. */
  public static final class FieldTally {
    private final Tally tally;
    private final NameVariants variants;
    private boolean apart;

    private FieldTally(Tally tally, NameVariants variants) {
      this.tally = tally;
      this.variants = variants;
    }
  }

  /** Which spelling of a name was seen last, and in which object. */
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

  /** The entry for a name, added after the others if it is new. */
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
      last.apart = true;
      entry.apart = true;
    }
    entry.variants.last = entry;
    entry.variants.object = object;
    return entry.tally;
  }

  /** The fields in order of first appearance, each under its first spelling. */
  public List<FileColumn> columns() {
    List<FileColumn> columns = new ArrayList<>();
    Map<String, Integer> firstSpelling = new HashMap<>();
    entries.forEach(
        (name, entry) -> {
          Integer first = firstSpelling.putIfAbsent(names.key(name), columns.size());
          if (first == null || entry.apart) {
            columns.add(new FileColumn(name, entry.tally.inferredType()));
          } else {
            FileColumn earlier = columns.get(first);
            columns.set(
                first,
                new FileColumn(
                    earlier.path(), earlier.inferredType().merge(entry.tally.inferredType())));
          }
        });
    return List.copyOf(columns);
  }
}
