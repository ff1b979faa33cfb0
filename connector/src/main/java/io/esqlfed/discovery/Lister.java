package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import io.esqlfed.discovery.Listing.Cause;
import io.esqlfed.discovery.Listing.Excluded;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Finds the files of a resource. Each call lists anew. */
public final class Lister {
  private final Storage storage;
  private final Resource resource;
  private final Exclusions exclusions;
  private final TableCheck tables;
  private final ListingLimits limits;

  /** The resource's names that proved to be folders. On S3 that takes two requests to find out. */
  private final Map<String, Entry.Folder> knownFolders = new ConcurrentHashMap<>();

  public Lister(
      Storage storage,
      Resource resource,
      Exclusions exclusions,
      TableCheck tables,
      ListingLimits limits) {
    this.storage = storage;
    this.resource = resource;
    this.exclusions = exclusions;
    this.tables = tables;
    this.limits = limits;
  }

  /** Drops what is remembered of the folders above resources. */
  public static void forgetLookups() {
    MarkerLookup.forget();
  }

  public Storage storage() {
    return storage;
  }

  public Resource resource() {
    return resource;
  }

  public Exclusions exclusions() {
    return exclusions;
  }

  public TableCheck tables() {
    return tables;
  }

  public ListingLimits limits() {
    return limits;
  }

  /** Every file, but for those in folders that the filter rules out. */
  public Listing list(FolderFilter filter) {
    return list(limits, filter, Long.MAX_VALUE);
  }

  /** The first files: at least that many that are not empty, if there are so many. */
  public Listing sample(int size) {
    // A walk counts files before it is known which of them were committed.
    for (long wanted = size; ; wanted *= 4) {
      Listing sample = list(limits.withAnyNumberOfFiles(), FolderFilter.ALL, wanted);
      if (sample.isComplete()
          || sample.files().stream().filter(file -> file.length() > 0).count() >= size) {
        return sample;
      }
    }
  }

  private Listing list(ListingLimits bounds, FolderFilter filter, long wanted) {
    var commits = new CommitCheck(storage, requestsPerCheck());
    Listing listing = run(new Walk(this, bounds, filter, wanted), wanted, commits);
    if (commits.sawRecentBatch()) {
      listing = run(new Walk(this, bounds, filter, wanted), wanted, commits);
    }
    if (listing.files().isEmpty() && listing.isComplete()) {
      throw new EsqlfedException("No files match " + resource + "." + listing.describeExcluded());
    }
    return listing;
  }

  /**
   * A file is looked up each time, since it may have changed. A folder that is gone lists empty.
   */
  Optional<Entry> find(String path) {
    Entry known = knownFolders.get(path);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<Entry> found = storage.find(path);
    if (found.orElse(null) instanceof Entry.Folder folder) {
      knownFolders.put(path, folder);
    }
    return found;
  }

  /**
   * Lists folders in rounds, earliest first. A file's place in the result is certain once no
   * unlisted folder comes before it. A sample starts with one folder a round, since that often has
   * enough.
   */
  private Listing run(Walk walk, long wanted, CommitCheck commits) {
    Findings start = StartingPoints.of(this);
    start.matches().forEach(walk::count);
    walk.sightings().start(start);
    Queue<Match> found = new PriorityQueue<>(Match.ORDER);
    Queue<Search> unlisted = new PriorityQueue<>(Search.ORDER);
    Map<String, Match> placed = new LinkedHashMap<>();
    long counted = 0;
    long width = wanted == Long.MAX_VALUE ? Long.MAX_VALUE : 1;
    List<Findings> round = List.of(start);
    while (!round.isEmpty()) {
      for (Findings findings : round) {
        found.addAll(findings.matches());
        unlisted.addAll(findings.searches());
      }
      while (!found.isEmpty()
          && (unlisted.isEmpty() || found.element().comesBefore(unlisted.element()))) {
        counted += place(found.remove(), placed) ? 1 : 0;
      }
      List<Search> next = new ArrayList<>();
      while (counted < wanted && next.size() < width && !unlisted.isEmpty()) {
        next.add(unlisted.remove());
      }
      round = Requests.map(next, limits.concurrency(), walk::list);
      width = width < limits.concurrency() ? width * 2 : width;
    }
    return listing(
        placed.values(), walk.sightings(), commits, unlisted.isEmpty() && !walk.leftSomeOut());
  }

  /** A file belongs to the first entry that keeps it. Returns whether it adds to a sample. */
  private static boolean place(Match match, Map<String, Match> placed) {
    Match earlier = placed.putIfAbsent(match.identity(), match);
    if (earlier != null && (earlier.rule() == null || match.rule() != null)) {
      return false;
    } else if (earlier != null) {
      placed.remove(match.identity());
      placed.put(match.identity(), match);
    }
    return match.counts();
  }

  /** Decides of each match whether it is data, by the exclusions and by what its writer left. */
  private Listing listing(
      Collection<Match> matches, Sightings seen, CommitCheck commits, boolean isComplete) {
    List<Match> kept = matches.stream().filter(match -> match.rule() == null).toList();
    List<Supplier<List<Excluded>>> checks =
        List.of(
            () -> tables.run(storage, kept, seen, requestsPerCheck()),
            () -> commits.run(kept, seen));
    Map<String, Excluded> dropped = new HashMap<>();
    Requests.map(checks, limits.concurrency(), Supplier::get)
        .forEach(found -> found.forEach(out -> dropped.put(out.file().path(), out)));
    List<StoredFile> files = new ArrayList<>();
    List<Excluded> excluded = new ArrayList<>();
    for (Match match : matches) {
      Excluded out =
          match.rule() == null
              ? dropped.get(match.file().path())
              : new Excluded(match.file(), Cause.PATTERN, match.rule());
      if (out == null) {
        files.add(match.file());
      } else {
        excluded.add(out);
      }
    }
    return new Listing(files, excluded, isComplete);
  }

  /** The two checks run side by side, so that a cold query waits for one round of lookups. */
  private int requestsPerCheck() {
    return Math.max(1, limits.concurrency() / 2);
  }
}
