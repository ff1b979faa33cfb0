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
 * Records the writers' logs and markers that one walk saw, whether or not the pattern matched them,
 * and the folders in which it may have missed some. It is thread-safe.
 *
 * <p>A walk lists every folder from its starting point down to a file. So only the folders above a
 * starting point, and those above the path where a sample stopped, can hide a marker.
 */
final class SeenMarkers {
  private static final List<String> MARKER_FOLDERS =
      Stream.concat(
              Stream.of(TableFormat.values()).map(format -> format.marker),
              Stream.of(SinkLog.FOLDER))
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

  /** Records an entry from the listing of a folder. The entry may lie at any depth under it. */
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

  /** Returns whether the walk saw a marker folder, whose path has no slash at the end. */
  boolean saw(String markerFolder) {
    return markerFolders.contains(markerFolder);
  }

  /** Returns whether a folder above a listed file may hold markers that the walk did not see. */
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
