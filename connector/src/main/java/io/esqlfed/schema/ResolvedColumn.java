package io.esqlfed.schema;

import org.jspecify.annotations.Nullable;

/**
 * Pairs a dataset's column with what the files say of it.
 *
 * @param found is null for a declared column that no inspected file has
 */
public record ResolvedColumn(Column column, @Nullable MergedColumn found) {}
