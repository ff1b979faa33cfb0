package io.esqlfed.partition;

import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.NameMatching;
import java.io.Serializable;

/** Holds a dataset's settings as far as they decide what its folders mean. */
public record PartitionRules(
    Partitioning partitioning,
    PartitionSpec spec,
    Mappings mappings,
    NameMatching names,
    FolderParser parser)
    implements Serializable {}
