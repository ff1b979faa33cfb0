package io.esqlfed.partition;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Extracts partition keys, and the text of their values, from a dataset's paths.
 *
 * @param basePath is the folder below which keys are looked for, or null for the whole path
 */
public record Partitioning(
    PartitionDetection detection, @Nullable PartitionTemplate template, @Nullable String basePath)
    implements Serializable {

  /** Returns the keys of a file's folder, outermost first. A key may have a null value. */
  public Map<String, @Nullable String> keysOf(StoredFile file) {
    List<String> folders =
        belowBase(file.directory())
            .orElseThrow(
                () ->
                    new EsqlfedException(
                        "%s is not under base_path %s.".formatted(file.path(), basePath)));
    Map<String, @Nullable String> keys = hiveKeys(folders);
    if (keys.isEmpty() && template != null) {
      Optional<Map<String, String>> values = template.match(folders, 0);
      if (values.isEmpty() && detection == PartitionDetection.TEMPLATE) {
        throw new EsqlfedException(
            "The folders of %s do not fit partition_path %s. Narrow the resource, or add the file to file_exclusions."
                .formatted(file.path(), template));
      }
      values.ifPresent(keys::putAll);
    }
    return keys;
  }

  /**
   * Returns the keys that every file under a folder is sure to have. A template is aligned from the
   * file upward, so it gives no key until the distance to the files is known.
   *
   * @param deeper counts the further folders between this one and each file
   */
  Map<String, @Nullable String> keysUnder(String folder, OptionalInt deeper) {
    List<String> folders = belowBase(folder).orElse(List.of());
    Map<String, @Nullable String> keys = hiveKeys(folders);
    if (keys.isEmpty()
        && template != null
        && deeper.isPresent()
        // Under auto, a file that misses a later literal has no keys, and is not an error.
        && (detection == PartitionDetection.TEMPLATE
            || template.endsInPlaceholders(deeper.getAsInt()))) {
      template.match(folders, deeper.getAsInt()).ifPresent(keys::putAll);
    }
    return keys;
  }

  boolean isHiveStyle(StoredFile file) {
    return !hiveKeys(belowBase(file.directory()).orElse(List.of())).isEmpty();
  }

  private Map<String, @Nullable String> hiveKeys(List<String> folders) {
    boolean readsHive =
        detection == PartitionDetection.AUTO || detection == PartitionDetection.HIVE;
    return HiveFolders.keys(readsHive ? folders : List.of());
  }

  /**
   * Returns nothing if the directory is not under the base path. A relative base may lie anywhere.
   */
  private Optional<List<String>> belowBase(String directory) {
    List<String> folders = folders(directory);
    if (basePath == null) {
      return Optional.of(folders);
    }
    List<String> base = folders(basePath).stream().filter(name -> !name.equals(".")).toList();
    int at = Collections.indexOfSubList(folders, base);
    boolean isAbsolute = Location.parse(basePath).path().startsWith("/");
    return at == 0 || (at > 0 && !isAbsolute)
        ? Optional.of(folders.subList(at + base.size(), folders.size()))
        : Optional.empty();
  }

  private static List<String> folders(String directory) {
    return Stream.of(Location.parse(directory).path().split("/"))
        .filter(name -> !name.isEmpty())
        .toList();
  }
}
