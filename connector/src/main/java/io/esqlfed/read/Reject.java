package io.esqlfed.read;

import org.jspecify.annotations.Nullable;

/**
 * Describes one problem in the data, as a row of {@code inspect=rejects}.
 *
 * @param line is null if the split cannot know it; in Parquet it is the row number
 * @param column is null for a malformed record
 */
public record Reject(
    String file,
    @Nullable Long line,
    @Nullable Long byteOffset,
    @Nullable String column,
    String reason,
    String raw) {}
