package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import io.esqlfed.discovery.Listing.Cause;
import io.esqlfed.discovery.Listing.Excluded;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the tables that listed Parquet files belong to. Other formats cost no request.
 *
 * @param format is the value of {@code format}, or empty when the files' extensions decide
 */
public record TableCheck(TableFolders policy, Optional<Format> format) {
  /** Names a folder whose presence would identify a table. */
  private record Marker(TableFormat format, String table) {
    String path() {
      return table + format.marker;
    }
  }

  /**
   * Refuses a table's files or, if they are to be read, returns the files in its marker folder,
   * which would otherwise be mistaken for data.
   */
  List<Excluded> run(Storage storage, List<Match> matches, SeenMarkers seen, int concurrency) {
    List<Marker> candidates = candidates(matches, seen);
    List<Marker> found =
        Requests.map(candidates, concurrency, marker -> confirm(storage, marker, seen)).stream()
            .flatMap(Optional::stream)
            .toList();
    if (found.isEmpty()) {
      return List.of();
    } else if (policy == TableFolders.REFUSE) {
      throw refusal(found.get(0));
    }
    Set<String> folders = found.stream().map(it -> it.path() + "/").collect(Collectors.toSet());
    return matches.stream()
        .filter(match -> !match.isNamed())
        .map(Match::file)
        .filter(file -> Location.foldersAbove(file.path()).stream().anyMatch(folders::contains))
        .map(file -> new Excluded(file, Cause.TABLE_METADATA, "a table's own metadata"))
        .toList();
  }

  private List<Marker> candidates(List<Match> matches, SeenMarkers seen) {
    boolean refuses = policy == TableFolders.REFUSE;
    Set<Marker> candidates = new LinkedHashSet<>();
    Set<String> folders = new HashSet<>();
    for (Match match : matches) {
      StoredFile file = match.file();
      if ((refuses && !mayBeTableData(file)) || !folders.add(file.folder())) {
        continue;
      }
      for (String table : Location.foldersAbove(file.path())) {
        for (TableFormat tableFormat : TableFormat.values()) {
          var marker = new Marker(tableFormat, table);
          // A checkpoint inside the log is Parquet too, but it is not the table's data.
          boolean isInside = file.path().startsWith(marker.path() + "/");
          boolean isSeen = seen.saw(marker.path());
          if (refuses ? !isInside && (isSeen || seen.isUnlisted(table)) : isInside && isSeen) {
            candidates.add(marker);
          }
        }
      }
    }
    return List.copyOf(candidates);
  }

  private boolean mayBeTableData(StoredFile file) {
    return format.or(() -> Format.ofFileName(file.name())).filter(it -> it.isTableData).isPresent();
  }

  private static Optional<Marker> confirm(Storage storage, Marker marker, SeenMarkers seen) {
    String path = marker.path();
    boolean isMarker =
        seen.saw(path)
            ? MarkerLookup.unlessDenied(() -> marker.format.isProvedBy(storage, path))
            : MarkerLookup.finds(storage, path, () -> marker.format.isProvedBy(storage, path));
    return isMarker ? Optional.of(marker) : Optional.empty();
  }

  private static EsqlfedException refusal(Marker marker) {
    return new EsqlfedException(
        "Found %s: these Parquet files belong to %s table, so they may hold rows that it has deleted or replaced. Read the table with its own reader, or set table_folders=read to read the files as they are."
            .formatted(marker.path(), marker.format.label));
  }
}
