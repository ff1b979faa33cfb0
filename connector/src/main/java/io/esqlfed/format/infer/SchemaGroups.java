package io.esqlfed.format.infer;

import static java.util.Objects.requireNonNull;

import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Merges the schemas of text files that have the same columns and types, so that any number of them
 * take little memory. The dataset's schema comes out as it would from the files one by one.
 */
public final class SchemaGroups {
  /** Beyond this many, groups cost more than their exact counts of files are worth. */
  private static final int MAX_EXACT_GROUPS = 256;

  /** A mixed group stops growing at about 1,500 fields, since each merge visits them all. */
  private static final int MAX_MIXED_WEIGHT = 512 << 10;

  private static final int MAX_WARNINGS = 100;

  private final NameMatching names;
  private final boolean mayMix;
  private final List<InspectedFile> groups = new ArrayList<>();
  private final Map<List<Object>, Integer> byColumns = new HashMap<>();
  private int mixed = -1;

  /**
   * With {@code mayMix}, unlike files share a group once there are many, as optional keys cause.
   */
  public SchemaGroups(NameMatching names, boolean mayMix) {
    this.names = names;
    this.mayMix = mayMix;
  }

  public void add(InspectedFile file) {
    List<Object> key = keyOf(file.schema());
    Integer alike = byColumns.get(key);
    if (alike != null) {
      groups.set(alike, merge(groups.get(alike), file));
    } else if (!mayMix || byColumns.size() < MAX_EXACT_GROUPS) {
      byColumns.put(key, groups.size());
      groups.add(file);
    } else if (mixed < 0 || groups.get(mixed).schema().weight() > MAX_MIXED_WEIGHT) {
      mixed = groups.size();
      groups.add(file);
    } else {
      groups.set(mixed, merge(groups.get(mixed), file));
    }
  }

  /** Returns the groups, in the order of their first files. */
  public List<InspectedFile> groups() {
    return groups;
  }

  private static List<Object> keyOf(FileSchema schema) {
    List<Object> key = new ArrayList<>();
    key.add(Optional.ofNullable(requireNonNull(schema.text()).escapedHeader()));
    for (FileColumn column : schema.columns()) {
      Collections.addAll(
          key, column.path(), column.inferredType().type(), column.inferredType().hasValue());
    }
    return key;
  }

  private InspectedFile merge(InspectedFile group, InspectedFile file) {
    FileSchema known = group.schema();
    FileSchema more = file.schema();
    FileSchema.Text knownText = requireNonNull(known.text());
    FileSchema.Text moreText = requireNonNull(more.text());
    var schema =
        new FileSchema(
            InferredTextType.mergeFields(known.columns(), more.columns(), names),
            known.estimatedRows() + more.estimatedRows(),
            known.dialect(),
            Stream.concat(known.warnings().stream(), more.warnings().stream())
                .limit(MAX_WARNINGS)
                .toList(),
            new FileSchema.Text(
                knownText.estimatedBytes() + moreText.estimatedBytes(),
                true,
                knownText.hasMalformed() || moreText.hasMalformed(),
                knownText.escapedHeader()));
    return new InspectedFile(
        group.path(), group.length() + file.length(), schema, group.files() + 1);
  }
}
