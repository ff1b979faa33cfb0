package io.esqlfed.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the markers that Databricks' jobs leave in one folder. A job writes {@code _started_<id>},
 * then files with {@code -tid-<id>-} in their names, then {@code _committed_<id>} with the names
 * that it added and removed. Old markers are vacuumed, so a file whose job has none is committed.
 */
final class JobMarkers {
  private static final String STARTED = "_started_";
  private static final String COMMITTED = "_committed_";
  private static final Pattern JOB_ID = Pattern.compile("-tid-([a-z0-9]+)-");

  private final Map<String, StoredFile> byName = new HashMap<>();
  private final Map<String, StoredFile> removers = new HashMap<>();
  private final Function<StoredFile, Commit> commits;

  JobMarkers(Collection<StoredFile> markers, Function<StoredFile, Commit> commits) {
    this.commits = commits;
    for (StoredFile marker : markers) {
      byName.put(marker.name(), marker);
      if (isCommit(marker)) {
        commits.apply(marker).removed().forEach(name -> removers.put(name, marker));
      }
    }
  }

  static boolean isMarker(String name) {
    return name.startsWith(STARTED) || name.startsWith(COMMITTED);
  }

  /** A cancelled job can leave its commit marker empty, which commits nothing. */
  static boolean isCommit(StoredFile marker) {
    return marker.name().startsWith(COMMITTED) && marker.length() > 0;
  }

  static Commit parse(BufferedReader text) throws IOException {
    JsonNode changes = Commit.json(IOUtils.toString(text));
    return new Commit(names(changes, "added"), names(changes, "removed"));
  }

  /** Returns why a file of this folder must not be read, or null if it may be. */
  @Nullable String exclusionReason(StoredFile file) {
    if (byName.isEmpty()) {
      return null;
    }
    StoredFile remover = removers.get(file.name());
    if (remover != null) {
      return "removed by " + remover.path();
    }
    Matcher id = JOB_ID.matcher(file.name());
    if (!id.find()) {
      return null;
    }
    StoredFile committed = byName.get(COMMITTED + id.group(1));
    if (committed != null && isCommit(committed)) {
      boolean isAdded = commits.apply(committed).added().contains(file.name());
      return isAdded ? null : "not committed in " + committed.path();
    }
    StoredFile started = byName.get(STARTED + id.group(1));
    return started == null ? null : "not committed after " + started.path();
  }

  private static Set<String> names(JsonNode changes, String field) throws IOException {
    if (!changes.path(field).isArray()) {
      throw new IOException("it has no list of " + field + " files");
    }
    Set<String> names = new HashSet<>();
    changes.path(field).forEach(name -> names.add(name.asText()));
    return names;
  }
}
