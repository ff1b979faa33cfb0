package io.esqlfed.discovery;

import io.esqlfed.storage.StoredFile;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Narrows what a resource matches. Unlike an exclusion it drops named files too, and with no
 * warning.
 *
 * @param name is a pattern for a file's name, or null if any name passes
 * @param allowsNoFiles is true if an empty folder, or a filter that no file passes, is no error
 * @param stateFolders hold a checkpoint or stored schemas, and end in a slash
 * @param streamWants is null unless the listing is for a stream. That lists only the data files
 *     which pass this test, and may find none.
 */
public record FileFilter(
    @Nullable NamePattern name,
    Instant modifiedAfter,
    Instant modifiedBefore,
    Subfolders subfolders,
    boolean allowsNoFiles,
    List<String> stateFolders,
    @Nullable Predicate<StoredFile> streamWants) {

  boolean passes(StoredFile file) {
    Instant modified = Instant.EPOCH.plusNanos(file.modifiedNanos());
    return (name == null || name.matches(file.name()))
        && modified.isAfter(modifiedAfter)
        && modified.isBefore(modifiedBefore)
        && stateFolders.stream().noneMatch(folder -> StateFiles.isUnder(folder, file));
  }

  boolean isForStream() {
    return streamWants != null;
  }

  /**
   * A stream's listing holds only what it wants, so its size does not grow with the files that were
   * delivered.
   */
  boolean lists(Match match) {
    return streamWants == null || (match.rule() == null && streamWants.test(match.file()));
  }

  /** Returns whether the folders of a path, from that index on, are among those that are read. */
  boolean enters(String path, int from) {
    return subfolders == Subfolders.ALL
        || Stream.of(StringUtils.split(path.substring(from, path.lastIndexOf('/') + 1), '/'))
            .allMatch(folder -> folder.contains("="));
  }
}
