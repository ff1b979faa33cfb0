package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import io.esqlfed.discovery.Listing.Cause;
import io.esqlfed.discovery.Listing.Excluded;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Location;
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
  /** Reaches the first files of a tree by year, month, day and hour, and a folder more. */
  private static final int QUICK_LISTINGS = 6;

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
    return list(limits, filter, Long.MAX_VALUE, false);
  }

  /** The first files: at least that many that are not empty, if there are so many. */
  public Listing sample(int size) {
    return sample(size, false);
  }

  /**
   * With {@code mayFallShort}, on an object store that takes a request for each folder, it settles
   * for the files of the first few folders.
   */
  public Listing sample(int size, boolean mayFallShort) {
    // A walk counts files before it is known which of them were committed.
    for (long wanted = size; ; wanted *= 4) {
      boolean isQuick = mayFallShort && wanted == size;
      Listing sample = list(limits.withAnyNumberOfFiles(), FolderFilter.ALL, wanted, isQuick);
      int enough = sample.unlisted().isEmpty() ? size : 1;
      if (sample.isComplete()
          || sample.files().stream().filter(file -> file.length() > 0).count() >= enough) {
        return sample;
      }
    }
  }

  private Listing list(ListingLimits bounds, FolderFilter filter, long wanted, boolean isQuick) {
    var commits = new CommitCheck(storage, requestsPerCheck());
    Listing listing = run(new Walk(this, bounds, filter, wanted), wanted, isQuick, commits);
    if (commits.sawRecentBatch()) {
      listing = run(new Walk(this, bounds, filter, wanted), wanted, isQuick, commits);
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
  private Listing run(Walk walk, long wanted, boolean isQuick, CommitCheck commits) {
    SearchResults start = StartingPoints.of(this);
    start.matches().forEach(walk::count);
    walk.sightings().start(start);
    Queue<Match> found = new PriorityQueue<>(Match.ORDER);
    Queue<Search> unlisted = new PriorityQueue<>(Search.ORDER);
    Map<String, Match> placed = new LinkedHashMap<>();
    long counted = 0;
    long width = wanted == Long.MAX_VALUE ? Long.MAX_VALUE : 1;
    boolean isRationed = isQuick && start.searches().stream().anyMatch(this::costsARequestAFolder);
    int ration = isRationed ? QUICK_LISTINGS : 0;
    List<SearchResults> round = List.of(start);
    while (!round.isEmpty()) {
      for (SearchResults findings : round) {
        found.addAll(findings.matches());
        unlisted.addAll(findings.searches());
      }
      while (!found.isEmpty()
          && (unlisted.isEmpty() || found.element().comesBefore(unlisted.element()))) {
        counted += place(found.remove(), placed) ? 1 : 0;
      }
      List<Search> next = new ArrayList<>();
      boolean settles = isRationed && ration <= 0 && counted > 0;
      while (!settles && counted < wanted && next.size() < width && !unlisted.isEmpty()) {
        next.add(unlisted.remove());
      }
      round = Requests.map(next, limits.concurrency(), walk::list);
      ration -= next.size();
      width = ration <= 0 && width < limits.concurrency() ? width * 2 : width;
    }
    List<String> forgone =
        isRationed && counted < wanted
            ? unlisted.stream().sorted(Search.ORDER).map(Search::folder).toList()
            : List.of();
    return listing(
        placed.values(),
        walk.sightings(),
        commits,
        unlisted.isEmpty() && !walk.leftSomeOut(),
        forgone);
  }

  private boolean costsARequestAFolder(Search search) {
    return Location.parse(search.folder()).isObjectStore() && !storage.isFlat(search.folder());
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
      Collection<Match> matches,
      SeenMarkers seen,
      CommitCheck commits,
      boolean isComplete,
      List<String> unlisted) {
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
    return new Listing(files, excluded, isComplete, unlisted);
  }

  /** The two checks run side by side, so that a cold query waits for one round of lookups. */
  private int requestsPerCheck() {
    return Math.max(1, limits.concurrency() / 2);
  }
}
