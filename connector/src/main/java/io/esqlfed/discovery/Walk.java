package io.esqlfed.discovery;

import io.esqlfed.discovery.FolderFilter.Verdict;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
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
 * picks between them.
 */
final class Walk {
  /** Two of S3's pages: the second is already on its way while the first is read. */
  private static final int PROBED_KEYS = 2_000;

  /** If the probed keys span no more folders than this, each is worth a request of its own. */
  private static final int FEW_FOLDERS = 8;

  private final Storage storage;
  private final Resource resource;
  private final Exclusions exclusions;
  private final ListingLimits limits;
  private final FolderFilter filter;
  private final long wanted;
  private final AtomicLong visited = new AtomicLong();
  private final Set<String> kept = ConcurrentHashMap.newKeySet();
  private final Sightings sightings = new Sightings();
  private volatile boolean leftSomeOut;

  /** A walk that stops reading a run of ordered keys once it has kept {@code wanted} of them. */
  Walk(Lister lister, ListingLimits limits, FolderFilter filter, long wanted) {
    this.storage = lister.storage();
    this.resource = lister.resource();
    this.exclusions = lister.exclusions();
    this.limits = limits;
    this.filter = filter;
    this.wanted = wanted;
  }

  Sightings sightings() {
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

  Findings list(Search search) {
    var step = new Step(search);
    Verdict verdict = judge(search);
    if (verdict == Verdict.SKIP) {
      return step.findings;
    } else if (verdict == Verdict.TAKE && step.isFlat && search.state().takesAnyFolder()) {
      step.probeTree();
      return step.findings;
    }
    step.listLevel(search.folder());
    if (step.isFlat && step.wantsNearlyEveryFolder()) {
      // Starts afresh, since the tree holds this level's files too.
      visited.addAndGet(-step.entries);
      step = new Step(search);
      step.probeTree();
    }
    return step.findings;
  }

  private Verdict judge(Search search) {
    Verdict verdict = filter.judge(search.folder(), search.deeper());
    if (verdict == Verdict.SKIP) {
      leftSomeOut = true;
    }
    return verdict;
  }

  /** The listing of one folder. */
  private final class Step {
    final Findings findings = new Findings();
    final Search search;
    final boolean isFlat;
    final boolean goesDeeper;
    long entries;
    long counted;
    long unmatchedFolders;
    boolean filterTakesAll = true;

    Step(Search search) {
      this.search = search;
      this.isFlat = storage.isFlat(search.folder());
      this.goesDeeper = isFlat && search.state().goesDeeper();
    }

    boolean wantsNearlyEveryFolder() {
      long folders = findings.searches().size();
      return filterTakesAll && folders > FEW_FOLDERS && unmatchedFolders * FEW_FOLDERS <= folders;
    }

    /** Takes the entries directly in the folder, from that path on. */
    void listLevel(String from) {
      boolean mayStop = isFlat && !goesDeeper;
      storage.list(
          search.folder(),
          entry ->
              Location.ORDER.compare(entry.path(), from) < 0
                  || take(entry)
                  || !stopsAt(entry, mayStop));
    }

    /** Reads the tree's keys, unless the first of them show a few big folders to fan out over. */
    void probeTree() {
      List<Entry> head = new ArrayList<>();
      Set<String> folders = new HashSet<>();
      boolean mayFanOut = wanted == Long.MAX_VALUE;
      storage.listTree(
          search.folder(),
          entry -> {
            if (!mayFanOut || folders.size() > FEW_FOLDERS) {
              return take(entry) || !stopsAt(entry, true);
            }
            head.add(entry);
            folders.add(topOf(entry));
            return head.size() < PROBED_KEYS;
          });
      boolean fansOut = head.size() == PROBED_KEYS;
      String resumeAt = fansOut ? topOf(head.get(PROBED_KEYS - 1)) : null;
      head.stream()
          .filter(entry -> resumeAt == null || !entry.path().startsWith(resumeAt))
          .forEach(this::take);
      if (resumeAt != null) {
        listLevel(resumeAt);
      }
    }

    /** The file or folder directly in this one that is, or holds, that entry. */
    private String topOf(Entry entry) {
      int slash = entry.path().indexOf('/', search.folder().length());
      return slash < 0 ? entry.path() : entry.path().substring(0, slash + 1);
    }

    private boolean stopsAt(Entry last, boolean mayStop) {
      if (mayStop) {
        sightings.leaveUnlistedAbove(last.path());
        leftSomeOut = true;
      }
      return mayStop;
    }

    /** Returns whether more files are wanted. */
    private boolean take(Entry entry) {
      entries++;
      limits.checkObjects(visited.incrementAndGet(), resource);
      sightings.note(entry, search.folder());
      if (!(entry instanceof StoredFile file)) {
        takeFolder(search.into(entry.path()));
      } else if (search.matches(file)) {
        takeFile(file);
      }
      return counted < wanted;
    }

    private void takeFolder(Search inner) {
      if (inner.state().isDead()) {
        unmatchedFolders++;
        return;
      }
      Verdict verdict = judge(inner);
      filterTakesAll &= verdict == Verdict.TAKE;
      if (verdict != Verdict.SKIP) {
        findings.searches().add(inner);
      }
    }

    private void takeFile(StoredFile file) {
      Search.Scope scope = search.scope();
      boolean isNamed = scope.outright().matches(file.path(), scope.prefixLength());
      String rule = isNamed ? null : exclusions.ruleFor(file.path(), scope.prefixLength());
      var match = new Match(scope.entry(), file, rule, isNamed);
      count(match);
      counted += match.counts() ? 1 : 0;
      findings.matches().add(match);
    }
  }
}
