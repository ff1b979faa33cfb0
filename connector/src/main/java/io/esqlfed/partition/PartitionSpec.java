package io.esqlfed.partition;

import java.io.Serializable;
import java.util.List;

/** Holds a {@code partition_spec}, which says how folders derive from columns inside the files. */
public record PartitionSpec(String text, List<Binding> bindings) implements Serializable {
  public static final PartitionSpec NONE = new PartitionSpec("", List.of());

  public static PartitionSpec parse(String text) {
    return new PartitionSpec(text, new SpecParser(text).bindings());
  }

  public List<String> keys() {
    return bindings.stream().flatMap(binding -> binding.keys().values().stream()).toList();
  }

  /** Returns whether the spec says that this column is inside the files. */
  public boolean binds(String column) {
    return bindings.stream().anyMatch(binding -> binding.column().equals(column));
  }

  @Override
  public String toString() {
    return text;
  }
}
