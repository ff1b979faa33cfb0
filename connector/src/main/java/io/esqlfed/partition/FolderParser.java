package io.esqlfed.partition;

import io.esqlfed.schema.Column;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Reads a folder's text as a column would read it from a file. */
public interface FolderParser extends Serializable {
  /** Returns the value as {@link io.esqlfed.filter.Values} has it, or null if it does not fit. */
  @Nullable Object parse(Column column, String text);
}
