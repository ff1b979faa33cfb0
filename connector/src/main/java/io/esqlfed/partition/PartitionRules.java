package io.esqlfed.partition;

import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;

/** Holds the settings that decide what a dataset's folders mean. */
public record PartitionRules(
    Partitioning partitioning,
    PartitionSpec spec,
    Mappings mappings,
    NameMatching names,
    FolderParser parser)
    implements Serializable {}
