package io.esqlfed.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the log of a Spark streaming job's file sink. The log has a file for each batch, named by
 * its number, with a version line and then a JSON line for each data file. A {@code .compact} file
 * also holds all the batches before it.
 */
final class SinkLog {
  static final String FOLDER = "_spark_metadata";

  private static final String COMPACT = ".compact";
  private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");

  private final String sink;
  private final long modifiedNanos;
  private final Map<String, List<String>> pathsByName = new HashMap<>();

  private SinkLog(String sink, List<Commit> commits, long modifiedNanos) {
    this.sink = sink;
    this.modifiedNanos = modifiedNanos;
    for (Commit commit : commits) {
      commit.added().forEach(path -> pathsWithNameOf(path).add(path));
      commit.removed().forEach(path -> pathsWithNameOf(path).removeIf(path::equals));
    }
  }

  static SinkLog read(Storage storage, String sink, int concurrency) {
    List<StoredFile> batches = currentBatches(storage, sink + FOLDER + "/");
    return new SinkLog(
        sink,
        Requests.map(batches, concurrency, batch -> Commit.read(storage, batch, SinkLog::parse)),
        batches.stream().mapToLong(StoredFile::modifiedNanos).max().orElse(0));
  }

  String sink() {
    return sink;
  }

  /** Returns when the last batch was committed. */
  long modifiedNanos() {
    return modifiedNanos;
  }

  /**
   * Returns why a file must not be read, or null if it may be. The log holds absolute URIs, but
   * only the part below the sink is compared, since the folder may have been copied or moved.
   */
  @Nullable String exclusionReason(StoredFile file) {
    String below = file.path().substring(sink.length() - 1);
    boolean isLogged =
        pathsByName.getOrDefault(file.name(), List.of()).stream()
            .anyMatch(path -> path.endsWith(below));
    return isLogged ? null : "not committed in " + sink + FOLDER;
  }

  private List<String> pathsWithNameOf(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return pathsByName.computeIfAbsent(name, unused -> new ArrayList<>(1));
  }

  /** Returns the last compacted batch and all that follow it, oldest first. */
  private static List<StoredFile> currentBatches(Storage storage, String log) {
    NavigableMap<Long, StoredFile> batches = new TreeMap<>();
    storage.list(
        log,
        entry -> {
          Matcher name = BATCH.matcher(entry.path().substring(log.length()));
          if (entry instanceof StoredFile file && name.matches()) {
            long number = Long.parseLong(name.group(1));
            batches.merge(number, file, (one, other) -> isCompact(one) ? one : other);
          }
          return true;
        });
    long first = 0;
    for (Map.Entry<Long, StoredFile> batch : batches.entrySet()) {
      first = isCompact(batch.getValue()) ? batch.getKey() : first;
    }
    long expected = first;
    for (long number : batches.tailMap(first).keySet()) {
      if (number != expected) {
        throw Commit.damaged(log, "batch " + expected + " is missing");
      }
      expected++;
    }
    return List.copyOf(batches.tailMap(first).values());
  }

  private static boolean isCompact(StoredFile batch) {
    return batch.name().endsWith(COMPACT);
  }

  private static Commit parse(BufferedReader text) throws IOException {
    if (!"v1".equals(text.readLine())) {
      throw new IOException("it does not start with v1, the only version that is known");
    }
    var commit = new Commit(new HashSet<>(), new HashSet<>());
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      JsonNode entry = Commit.json(line);
      // Only logs from old Spark versions hold deletions.
      boolean isDeleted = entry.path("action").asText().equals("delete");
      (isDeleted ? commit.removed() : commit.added()).add(decodedPath(entry));
    }
    return commit;
  }

  private static String decodedPath(JsonNode entry) throws IOException {
    String uri = entry.path("path").asText();
    try {
      String path = new URI(uri).getPath();
      if (path == null || path.isEmpty()) {
        throw new IOException("an entry has no path");
      }
      return path;
    } catch (URISyntaxException e) {
      throw new IOException("the path " + uri + " is not a URI", e);
    }
  }
}
