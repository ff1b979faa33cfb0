package io.esqlfed.stream;

import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the names of the files in a query's checkpoint. Spark tells a source neither the id of a
 * batch nor whether the last one finished.
 *
 * @param root is the qualified folder that the query has as its {@code checkpointLocation}
 */
public record Checkpoint(Storage storage, String root) {

  /** Returns the checkpoint around the folder that Spark gives to one of its sources. */
  public static Checkpoint ofSource(Storage storage, String sourceFolder) {
    return new Checkpoint(storage, sourceFolder.replaceFirst("/sources/[^/]+$", ""));
  }

  /** Returns the id of the batch that Spark plans next. */
  long nextBatch() {
    return lastIn("offsets") + 1;
  }

  /** Returns the id of the last batch that finished, or -1. */
  public long lastCommitted() {
    return lastIn("commits");
  }

  /** Returns the folder of each of the query's sources. */
  public List<String> sourceFolders() {
    List<String> folders = new ArrayList<>();
    storage.list(
        root + "/sources/",
        entry -> !(entry instanceof Entry.Folder) || folders.add(StringUtils.chop(entry.path())));
    Collections.sort(folders);
    return folders;
  }

  private long lastIn(String log) {
    return storage.fileNames(root + "/" + log + "/").stream()
        .filter(StringUtils::isNumeric)
        .mapToLong(Long::parseLong)
        .max()
        .orElse(-1);
  }
}
