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

/** Finds the files of a resource. Each call lists them again. */
public final class Lister {
  /** This reaches the first files of a tree by year, month, day, hour and one more folder. */
  private static final int QUICK_LISTINGS = 6;

  private final Storage storage;
  private final Resource resource;
  private final Exclusions exclusions;
  private final FileFilter filter;
  private final TableCheck tables;
  private final ListingLimits limits;

  /** These names of the resource proved to be folders, which on S3 takes two requests to learn. */
  private final Map<String, Entry.Folder> knownFolders = new ConcurrentHashMap<>();

  public Lister(
      Storage storage,
      Resource resource,
      Exclusions exclusions,
      FileFilter filter,
      TableCheck tables,
      ListingLimits limits) {
    this.storage = storage;
    this.resource = resource;
    this.exclusions = exclusions;
    this.filter = filter;
    this.tables = tables;
    this.limits = limits;
  }

  /** Clears the cached lookups of marker folders above resources. */
  public static void clearMarkerCache() {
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

  public FileFilter filter() {
    return filter;
  }

  public TableCheck tables() {
    return tables;
  }

  public ListingLimits limits() {
    return limits;
  }

  /** Lists every file, except those in folders that the filter rules out. */
  public Listing list(FolderFilter folders) {
    return list(limits, folders, Long.MAX_VALUE, false);
  }

  /**
   * Lists the first files, of which at least {@code size} are not empty if there are that many.
   * With {@code mayFallShort}, it stops after a few folders on a store where each costs a request.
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

  private Listing list(ListingLimits bounds, FolderFilter folders, long wanted, boolean isQuick) {
    var commits = new CommitCheck(storage, requestsPerCheck());
    var walk = new Walk(this, bounds, folders, wanted);
    Listing listing = run(walk, wanted, isQuick, commits);
    if (commits.sawRecentBatch()) {
      listing = run(new Walk(this, bounds, folders, wanted), wanted, isQuick, commits);
    }
    if (listing.files().isEmpty() && listing.isComplete() && !isValidWhenEmpty(listing, walk)) {
      String why =
          walk.filteredSome()
              ? " Some were left out by file_name_filter, modified_after, modified_before or subfolders."
              : "";
      String hint =
          why.isEmpty() && listing.excluded().isEmpty() && resource.text().matches("(?s).*[^*]\\*")
              ? " To read the folders that it matches, end it with a slash."
              : "";
      throw new EsqlfedException(
          "No files match " + resource + "." + why + hint + listing.describeExcluded());
    }
    return listing;
  }

  /** A pattern that matches nothing is likely a mistake, and so is a folder that does not exist. */
  private boolean isValidWhenEmpty(Listing listing, Walk walk) {
    if (filter.isForStream()) {
      return true;
    } else if (!filter.allowsNoFiles() || !listing.warnings().isEmpty()) {
      return false;
    } else if (walk.filteredSome() || !listing.excluded().isEmpty()) {
      return true;
    }
    List<Search> searches = StartingPoints.of(this).searches();
    return !searches.isEmpty()
        && searches.stream()
            .map(search -> search.scope().folder())
            .allMatch(folder -> folder != null && storage.find(folder).isPresent());
  }

  /** Caches only folders, since a file may have changed and a deleted folder lists as empty. */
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
   * Lists folders in rounds, earliest first. A file's position is certain once no unlisted folder
   * comes before it. A sample starts with one folder a round, since that often has enough files.
   */
  private Listing run(Walk walk, long wanted, boolean isQuick, CommitCheck commits) {
    SearchResults start = StartingPoints.of(this);
    start.matches().removeIf(named -> !walk.passes(named.file(), null) || !filter.lists(named));
    start.matches().forEach(walk::count);
    walk.markers().start(start);
    Queue<Match> found = new PriorityQueue<>(Match.ORDER);
    Queue<Search> unlisted = new PriorityQueue<>(Search.ORDER);
    Map<String, Match> ordered = new LinkedHashMap<>();
    long counted = 0;
    long width = wanted == Long.MAX_VALUE ? Long.MAX_VALUE : 1;
    boolean hasBudget = isQuick && start.searches().stream().anyMatch(this::needsRequestPerFolder);
    int budget = hasBudget ? QUICK_LISTINGS : 0;
    List<SearchResults> round = List.of(start);
    while (!round.isEmpty()) {
      for (SearchResults results : round) {
        found.addAll(results.matches());
        unlisted.addAll(results.searches());
      }
      while (!found.isEmpty()
          && (unlisted.isEmpty() || found.element().comesBefore(unlisted.element()))) {
        counted += addInOrder(found.remove(), ordered) ? 1 : 0;
      }
      List<Search> next = new ArrayList<>();
      boolean stopsEarly = hasBudget && budget <= 0 && counted > 0;
      while (!stopsEarly && counted < wanted && next.size() < width && !unlisted.isEmpty()) {
        next.add(unlisted.remove());
      }
      round = Requests.map(next, limits.concurrency(), walk::list);
      budget -= next.size();
      width = budget <= 0 && width < limits.concurrency() ? width * 2 : width;
    }
    List<String> skipped =
        hasBudget && counted < wanted
            ? unlisted.stream().sorted(Search.ORDER).map(Search::folder).toList()
            : List.of();
    boolean isComplete = unlisted.isEmpty() && !walk.skippedSome();
    return listing(ordered.values(), walk.markers(), commits, isComplete, skipped);
  }

  private boolean needsRequestPerFolder(Search search) {
    return Location.parse(search.folder()).isObjectStore() && !storage.isFlat(search.folder());
  }

  /** A file belongs to the first entry that keeps it. Returns whether it adds to a sample. */
  private static boolean addInOrder(Match match, Map<String, Match> ordered) {
    Match earlier = ordered.putIfAbsent(match.identity(), match);
    if (earlier != null && (earlier.rule() == null || match.rule() != null)) {
      return false;
    } else if (earlier != null) {
      ordered.remove(match.identity());
      ordered.put(match.identity(), match);
    }
    return match.mayHoldRows();
  }

  /** Separates the data files from those that exclusions, tables or commit logs rule out. */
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

  /** The two checks run in parallel, so that a cold query waits for one round of lookups. */
  private int requestsPerCheck() {
    return Math.max(1, limits.concurrency() / 2);
  }
}
