package io.esqlfed.partition;

import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;
import java.util.List;

/**
 * Holds the settings that decide what a dataset's folders mean, and the columns that settings add.
 */
public record PartitionRules(
    Partitioning partitioning,
    PartitionSpec spec,
    Mappings mappings,
    NameMatching names,
    FolderParser parser,
    List<AddedColumn> added)
    implements Serializable {
  boolean adds(AddedColumn.Content content) {
    return added.stream().anyMatch(column -> column.content() == content);
  }
}
