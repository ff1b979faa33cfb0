package io.esqlfed.discovery;

import static java.util.Objects.requireNonNull;

import io.esqlfed.discovery.Listing.Cause;
import io.esqlfed.discovery.Listing.Excluded;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds the listed files that their writers have not committed, or have removed. An instance serves
 * one listing, and reads each sink's log once.
 */
final class CommitCheck {
  /** A store's clock is assumed to differ from the driver's by at most this much. */
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  private static final Pattern SPARK_PART = Pattern.compile("part-\\d+-");

  private final Storage storage;
  private final int concurrency;
  private final long startNanos = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
  private final Map<String, SinkLog> logs = new HashMap<>();

  CommitCheck(Storage storage, int concurrency) {
    this.storage = storage;
    this.concurrency = concurrency;
  }

  /** Returns the files that must not be read, which never include one named without a wildcard. */
  List<Excluded> run(List<Match> matches, SeenMarkers seen) {
    Map<String, List<StoredFile>> folders = new LinkedHashMap<>();
    for (Match match : matches) {
      if (!match.isNamed()) {
        folders
            .computeIfAbsent(match.file().folder(), unused -> new ArrayList<>())
            .add(match.file());
      }
    }
    readSinkLogs(folders, seen);
    Function<StoredFile, Commit> commits = readJobCommits(folders.keySet(), seen);
    List<Excluded> excluded = new ArrayList<>();
    folders.forEach(
        (folder, inside) -> {
          var markers = new JobMarkers(seen.jobMarkersIn(folder), commits);
          Optional<SinkLog> log =
              possibleSinks(folder).stream().filter(logs::containsKey).findFirst().map(logs::get);
          for (StoredFile file : inside) {
            // Where there is a log, it alone says what was committed.
            String reason =
                log.isPresent() ? log.get().exclusionReason(file) : markers.exclusionReason(file);
            if (reason != null) {
              excluded.add(new Excluded(file, Cause.UNCOMMITTED, reason));
            }
          }
        });
    return excluded;
  }

  /**
   * Returns whether a batch may have been committed since the listing began, so that the listing
   * has only some of its files. A listing that is made after the logs were read has them all.
   */
  boolean sawRecentBatch() {
    return logs.values().stream()
        .anyMatch(log -> log.modifiedNanos() >= startNanos - CLOCK_SKEW.toNanos());
  }

  private void readSinkLogs(Map<String, List<StoredFile>> folders, SeenMarkers seen) {
    Set<String> candidates = new LinkedHashSet<>();
    folders.forEach(
        (folder, inside) -> {
          boolean mayLookUp = inside.stream().anyMatch(CommitCheck::isWorthLookup);
          for (String sink : possibleSinks(folder)) {
            // A flat listing does not show the empty log of a job that is in its first batch.
            boolean mayHideLog = seen.isUnlisted(sink) || seen.isStartingPoint(sink);
            if (seen.saw(sink + SinkLog.FOLDER) || (mayLookUp && mayHideLog)) {
              candidates.add(sink);
            }
          }
        });
    candidates.removeAll(logs.keySet());
    List<String> sinks = List.copyOf(candidates);
    int each = Math.max(1, concurrency / Math.max(1, sinks.size()));
    List<Optional<SinkLog>> found =
        Requests.map(sinks, concurrency, sink -> readSinkLog(sink, seen, each));
    found.forEach(log -> log.ifPresent(it -> logs.put(it.sink(), it)));
  }

  private Optional<SinkLog> readSinkLog(String sink, SeenMarkers seen, int requests) {
    String log = sink + SinkLog.FOLDER;
    return seen.saw(log) || MarkerLookup.finds(storage, log, () -> true)
        ? Optional.of(SinkLog.read(storage, sink, requests))
        : Optional.empty();
  }

  private Function<StoredFile, Commit> readJobCommits(Set<String> folders, SeenMarkers seen) {
    List<StoredFile> markers =
        folders.stream()
            .flatMap(folder -> seen.jobMarkersIn(folder).stream())
            .filter(JobMarkers::isCommit)
            .toList();
    List<Commit> commits =
        Requests.map(
            markers, concurrency, marker -> Commit.read(storage, marker, JobMarkers::parse));
    Map<String, Commit> byPath = new HashMap<>();
    for (int i = 0; i < markers.size(); i++) {
      byPath.put(markers.get(i).path(), commits.get(i));
    }
    return marker -> requireNonNull(byPath.get(marker.path()));
  }

  /** A remote lookup costs a request, so it is made only for files that Spark may have written. */
  private static boolean isWorthLookup(StoredFile file) {
    return !file.isRemote() || SPARK_PART.matcher(file.name()).lookingAt();
  }

  /** Returns the nearest first. A sink writes to its folder and to {@code key=value} subfolders. */
  private static List<String> possibleSinks(String folder) {
    List<String> sinks = new ArrayList<>(List.of(folder));
    String inner = folder;
    for (String outer : Location.foldersAbove(folder)) {
      if (inner.indexOf('=', outer.length()) < 0) {
        break;
      }
      sinks.add(outer);
      inner = outer;
    }
    return sinks;
  }
}
