package io.esqlfed.partition;

import io.esqlfed.storage.StoredFile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a file's path says of all its rows.
 *
 * @param keys has the value of each partition column, as {@link io.esqlfed.filter.Values} has it
 * @param fills has, by column name, the folder's text that fills a column which the file lacks
 * @param rescuedKeys has the keys that no column takes, or whose values do not fit theirs
 */
public record FileConstants(
    StoredFile file,
    Map<String, @Nullable Object> keys,
    Map<String, String> fills,
    Map<String, String> rescuedKeys) {}
