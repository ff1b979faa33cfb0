package io.esqlfed.discovery;

import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/**
 * The logs and markers of writers that one walk came across, whether or not the pattern matched
 * them, and the folders where it cannot have. Safe across threads.
 *
 * <p>A walk lists every folder from its starting point down to a file. So only the folders above a
 * starting point, and those above the place where a sample stopped, can hide a marker.
 */
final class SeenMarkers {
  private static final List<String> MARKER_FOLDERS =
      Stream.concat(
              Stream.of(TableFormat.values()).map(TableFormat::marker), Stream.of(SinkLog.FOLDER))
          .map(name -> "/" + name + "/")
          .toList();

  private final Set<String> markerFolders = ConcurrentHashMap.newKeySet();
  private final Map<String, Map<String, StoredFile>> jobMarkers = new ConcurrentHashMap<>();
  private final Set<String> unlisted = ConcurrentHashMap.newKeySet();
  private final Set<String> startingPoints = ConcurrentHashMap.newKeySet();

  void start(SearchResults start) {
    start.matches().forEach(match -> leaveUnlistedAbove(match.file().path()));
    for (Search search : start.searches()) {
      startingPoints.add(search.folder());
      leaveUnlistedAbove(search.folder());
    }
  }

  void leaveUnlistedAbove(String path) {
    unlisted.addAll(Location.foldersAbove(path));
  }

  /** Takes an entry from the listing of a folder, which may lie at any depth under it. */
  void note(Entry entry, String folder) {
    String path = entry.path();
    for (String marker : MARKER_FOLDERS) {
      for (int at = path.indexOf(marker, folder.length() - 1);
          at >= 0;
          at = path.indexOf(marker, at + 1)) {
        markerFolders.add(path.substring(0, at + marker.length() - 1));
      }
    }
    if (entry instanceof StoredFile file && JobMarkers.isMarker(file.name())) {
      jobMarkers
          .computeIfAbsent(file.folder(), unused -> new ConcurrentSkipListMap<>())
          .put(file.name(), file);
    }
  }

  /** Whether it saw a marker folder, whose path has no slash at the end. */
  boolean saw(String markerFolder) {
    return markerFolders.contains(markerFolder);
  }

  /** Whether a folder above a listed file may hold markers that the walk did not see. */
  boolean isUnlisted(String folder) {
    return unlisted.contains(folder);
  }

  boolean isStartingPoint(String folder) {
    return startingPoints.contains(folder);
  }

  Collection<StoredFile> jobMarkersIn(String folder) {
    return jobMarkers.getOrDefault(folder, Map.of()).values();
  }
}
