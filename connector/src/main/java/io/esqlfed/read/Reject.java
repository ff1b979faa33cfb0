package io.esqlfed.read;

import org.jspecify.annotations.Nullable;

/**
 * One problem in the data, as a row of {@code inspect=rejects}.
 *
 * @param line null where the split cannot know it; in Parquet, the row's number
 * @param column null for a structural error
 */
public record Reject(
    String file,
    @Nullable Long line,
    @Nullable Long byteOffset,
    @Nullable String column,
    String reason,
    String raw) {}
