package io.esqlfed.discovery;

import io.esqlfed.discovery.FolderFilter.Verdict;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.hadoop.IrregularKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Lists the folders of one listing, from several threads, and enforces its limits.
 *
 * <p>On a flat store, a whole tree costs one request for each page of keys, in sequence. Listing by
 * level costs one request for each folder, but those run in parallel and can be pruned. This class
 * picks between the two. No store is assumed to list in order, and S3 Express does not.
 */
final class Walk {
  /** This is two S3 pages, since the second is already requested while the first is read. */
  private static final int PROBED_KEYS = 2_000;

  /** If the probed keys span no more folders than this, each is worth a request of its own. */
  private static final int FEW_FOLDERS = 8;

  /** A store that lists in another order gives no run of ascending keys this long by chance. */
  private static final int KEYS_THAT_SHOW_ORDER = 32;

  private final Storage storage;
  private final Lister lister;
  private final ListingLimits limits;
  private final FolderFilter filter;
  private final long wanted;
  private final AtomicLong visited = new AtomicLong();
  private final Set<String> kept = ConcurrentHashMap.newKeySet();
  private final SeenMarkers markers = new SeenMarkers();
  private volatile boolean skippedSome;
  private volatile boolean filteredSome;

  /** Creates a walk that stops reading ordered keys once it has kept {@code wanted} of them. */
  Walk(Lister lister, ListingLimits limits, FolderFilter filter, long wanted) {
    this.storage = lister.storage();
    this.lister = lister;
    this.limits = limits;
    this.filter = filter;
    this.wanted = wanted;
  }

  SeenMarkers markers() {
    return markers;
  }

  boolean skippedSome() {
    return skippedSome;
  }

  boolean filteredSome() {
    return filteredSome;
  }

  /**
   * Returns whether the file passes the filter. It lies under {@code folder}, unless that is null.
   */
  boolean passes(StoredFile file, @Nullable String folder) {
    FileFilter files = lister.filter();
    boolean passes =
        files.passes(file) && (folder == null || files.enters(file.path(), folder.length()));
    if (!passes) {
      filteredSome = true;
    }
    return passes;
  }

  void count(Match match) {
    if (match.rule() == null && kept.add(match.identity())) {
      limits.checkFiles(kept.size(), lister.resource());
    }
  }

  SearchResults list(Search search) {
    Verdict verdict = decide(search);
    if (verdict == Verdict.SKIP) {
      return new SearchResults();
    }
    boolean isFlat = storage.isFlat(search.folder());
    var tree = new FolderVisit(search);
    boolean triesTree = isFlat && verdict == Verdict.TAKE && search.state().takesAnyFolder();
    if (triesTree && tree.listTree()) {
      return tree.results;
    }
    var level = new FolderVisit(search);
    level.listLevel(isFlat && !search.state().goesDeeper());
    if (isFlat && !triesTree && level.wantsNearlyEveryFolder()) {
      // The tree holds this level's files too, and they count once.
      visited.addAndGet(-level.entries);
      if (tree.listTree()) {
        return tree.results;
      }
      visited.addAndGet(level.entries);
    }
    return level.results;
  }

  private Verdict decide(Search search) {
    Verdict verdict = filter.decide(search.folder(), search.deeper());
    if (verdict == Verdict.SKIP) {
      skippedSome = true;
    }
    return verdict;
  }

  private final class FolderVisit {
    final SearchResults results = new SearchResults();
    final Search search;
    final Set<String> matched = new HashSet<>();
    final Set<String> children = new HashSet<>();

    /** These files are past a sample's end, and are left out unless a later key is out of order. */
    final List<Entry> surplus = new ArrayList<>();

    long entries;
    long counted;
    long unmatchedFolders;
    boolean filterTakesAll = true;
    String lastFile = "";
    long files;
    boolean isInOrder = true;

    FolderVisit(Search search) {
      this.search = search;
    }

    boolean wantsNearlyEveryFolder() {
      long folders = results.searches().size();
      return filterTakesAll && folders > FEW_FOLDERS && unmatchedFolders * FEW_FOLDERS <= folders;
    }

    void listLevel(boolean mayStop) {
      storage.list(search.folder(), entry -> offer(entry, mayStop));
      leaveSurplus();
    }

    /** Returns false, and counts nothing, if the first keys show that levels are better. */
    boolean listTree() {
      storage.listTree(
          search.folder(),
          entry -> {
            if (entries < PROBED_KEYS && children.size() <= FEW_FOLDERS) {
              children.add(childOf(entry));
            }
            return offer(entry, true) && !prefersLevels();
          });
      leaveSurplus();
      if (prefersLevels()) {
        visited.addAndGet(-entries);
      }
      return !prefersLevels();
    }

    /** A few big folders are listed in parallel. A sample of unordered keys also needs levels. */
    private boolean prefersLevels() {
      return entries == PROBED_KEYS
          && (wanted == Long.MAX_VALUE ? children.size() <= FEW_FOLDERS : !isInOrder);
    }

    /** Returns the direct child of this folder that is, or holds, that entry. */
    private String childOf(Entry entry) {
      int slash = entry.path().indexOf('/', search.folder().length());
      return slash < 0 ? entry.path() : entry.path().substring(0, slash + 1);
    }

    /**
     * Returns whether the listing should go on. Only a sample stops, and a scan then lists again,
     * so no row depends on this evidence of order.
     */
    private boolean offer(Entry entry, boolean mayStop) {
      if (entry instanceof StoredFile) {
        isInOrder &= Location.ORDER.compare(lastFile, entry.path()) <= 0;
        lastFile = entry.path();
        files++;
        if (mayStop && isInOrder && counted >= wanted) {
          surplus.add(entry);
          return files < KEYS_THAT_SHOW_ORDER;
        }
        surplus.forEach(this::take);
        surplus.clear();
      }
      take(entry);
      return true;
    }

    private void leaveSurplus() {
      if (!surplus.isEmpty()) {
        markers.leaveUnlistedAbove(surplus.get(0).path());
        skippedSome = true;
      }
    }

    private void take(Entry entry) {
      entries++;
      limits.checkObjects(visited.incrementAndGet(), lister.resource());
      markers.note(entry, search.folder());
      if (!(entry instanceof StoredFile file)) {
        takeFolder(search.into(entry.path()));
      } else {
        takeFile(file);
      }
    }

    private void takeFolder(Search inner) {
      if (inner.state().isDead()) {
        unmatchedFolders++;
        return;
      }
      Verdict verdict = decide(inner);
      filterTakesAll &= verdict == Verdict.TAKE;
      if (verdict != Verdict.SKIP) {
        results.searches().add(inner);
      }
    }

    private void takeFile(StoredFile file) {
      String path = IrregularKeys.normalize(file.path());
      boolean isIrregular = !path.equals(file.path());
      if (isIrregular && !path.startsWith(search.folder())) {
        throw IrregularKeys.refusal(file.path());
      } else if (!search.matches(path) || !passes(file, search.scope().folder())) {
        return;
      }
      Search.Scope scope = search.scope();
      boolean isNamed = scope.namedPaths().matches(path, scope.prefixLength());
      String rule = isNamed ? null : lister.exclusions().ruleFor(path, scope.prefixLength());
      var match = new Match(scope.entry(), file, rule, isNamed);
      if (!lister.filter().lists(match)) {
        return;
      } else if (rule == null && isIrregular) {
        throw IrregularKeys.refusal(file.path());
      } else if (rule == null && !matched.add(path)) {
        throw IrregularKeys.duplicateName(path);
      }
      count(match);
      counted += match.mayHoldRows() ? 1 : 0;
      results.matches().add(match);
    }
  }
}
