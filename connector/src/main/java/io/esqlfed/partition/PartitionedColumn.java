package io.esqlfed.partition;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a column inside the files that {@code partition_spec} ties to folder keys. */
record PartitionedColumn(Binding binding, Column column, FolderParser parser)
    implements Serializable {
  /** Returns its range in a folder, given the text of the keys by {@link NameMatching#key}. */
  ValueRange range(Map<String, @Nullable String> texts, NameMatching names) {
    return binding.range(
        column.type(), key -> texts.get(names.key(key)), text -> parser.parse(column, text));
  }

  /** Returns whether a folder further down may still narrow its range. */
  boolean awaitsKey(Map<String, @Nullable String> texts, NameMatching names) {
    return binding.keys().values().stream().anyMatch(key -> !texts.containsKey(names.key(key)));
  }
}
