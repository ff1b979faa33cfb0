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

/**
 * Lists the folders of one listing, from several threads, and counts against its limits.
 *
 * <p>On a flat store a whole tree costs a request for each page of keys, one after another, while a
 * level costs a request for each folder, but those run side by side and can be chosen. This class
 * picks between them. No store is assumed to list in order, and S3 Express does not.
 */
final class Walk {
  /** Two of S3's pages: the second is already on its way while the first is read. */
  private static final int PROBED_KEYS = 2_000;

  /** If the probed keys span no more folders than this, each is worth a request of its own. */
  private static final int FEW_FOLDERS = 8;

  /** A store that lists in another order gives no run of ascending keys this long by chance. */
  private static final int KEYS_THAT_SHOW_ORDER = 32;

  private final Storage storage;
  private final Resource resource;
  private final Exclusions exclusions;
  private final ListingLimits limits;
  private final FolderFilter filter;
  private final long wanted;
  private final AtomicLong visited = new AtomicLong();
  private final Set<String> kept = ConcurrentHashMap.newKeySet();
  private final SeenMarkers sightings = new SeenMarkers();
  private volatile boolean leftSomeOut;

  /** A walk that stops reading keys that come in order once it has kept {@code wanted} of them. */
  Walk(Lister lister, ListingLimits limits, FolderFilter filter, long wanted) {
    this.storage = lister.storage();
    this.resource = lister.resource();
    this.exclusions = lister.exclusions();
    this.limits = limits;
    this.filter = filter;
    this.wanted = wanted;
  }

  SeenMarkers sightings() {
    return sightings;
  }

  boolean leftSomeOut() {
    return leftSomeOut;
  }

  void count(Match match) {
    if (match.rule() == null && kept.add(match.identity())) {
      limits.checkFiles(kept.size(), resource);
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
      return tree.findings;
    }
    var level = new FolderVisit(search);
    level.listLevel(isFlat && !search.state().goesDeeper());
    if (isFlat && !triesTree && level.wantsNearlyEveryFolder()) {
      // The tree holds this level's files too, and they count once.
      visited.addAndGet(-level.entries);
      if (tree.listTree()) {
        return tree.findings;
      }
      visited.addAndGet(level.entries);
    }
    return level.findings;
  }

  private Verdict decide(Search search) {
    Verdict verdict = filter.decide(search.folder(), search.deeper());
    if (verdict == Verdict.SKIP) {
      leftSomeOut = true;
    }
    return verdict;
  }

  /** The listing of one folder. */
  private final class FolderVisit {
    final SearchResults findings = new SearchResults();
    final Search search;
    final Set<String> matched = new HashSet<>();
    final Set<String> tops = new HashSet<>();

    /** Files past the end of a sample, which are left out unless a later one breaks their order. */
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
      long folders = findings.searches().size();
      return filterTakesAll && folders > FEW_FOLDERS && unmatchedFolders * FEW_FOLDERS <= folders;
    }

    void listLevel(boolean mayStop) {
      storage.list(search.folder(), entry -> offer(entry, mayStop));
      leaveSurplus();
    }

    /** Returns false, having counted nothing, if the first keys show that levels are better. */
    boolean listTree() {
      storage.listTree(
          search.folder(),
          entry -> {
            if (entries < PROBED_KEYS && tops.size() <= FEW_FOLDERS) {
              tops.add(topOf(entry));
            }
            return offer(entry, true) && !prefersLevels();
          });
      leaveSurplus();
      if (prefersLevels()) {
        visited.addAndGet(-entries);
      }
      return !prefersLevels();
    }

    /** A few big folders are listed side by side. A sample needs levels to find the first files. */
    private boolean prefersLevels() {
      return entries == PROBED_KEYS
          && (wanted == Long.MAX_VALUE ? tops.size() <= FEW_FOLDERS : !isInOrder);
    }

    /** The file or folder directly in this one that is, or holds, that entry. */
    private String topOf(Entry entry) {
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
        sightings.leaveUnlistedAbove(surplus.get(0).path());
        leftSomeOut = true;
      }
    }

    private void take(Entry entry) {
      entries++;
      limits.checkObjects(visited.incrementAndGet(), resource);
      sightings.note(entry, search.folder());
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
        findings.searches().add(inner);
      }
    }

    private void takeFile(StoredFile file) {
      String path = IrregularKeys.normalize(file.path());
      boolean isIrregular = !path.equals(file.path());
      if (isIrregular && !path.startsWith(search.folder())) {
        throw IrregularKeys.refusal(file.path());
      } else if (!search.matches(path)) {
        return;
      }
      Search.Scope scope = search.scope();
      boolean isNamed = scope.outright().matches(path, scope.prefixLength());
      String rule = isNamed ? null : exclusions.ruleFor(path, scope.prefixLength());
      if (rule == null && isIrregular) {
        throw IrregularKeys.refusal(file.path());
      } else if (rule == null && !matched.add(path)) {
        throw IrregularKeys.duplicateName(path);
      }
      var match = new Match(scope.entry(), file, rule, isNamed);
      count(match);
      counted += match.counts() ? 1 : 0;
      findings.matches().add(match);
    }
  }
}
