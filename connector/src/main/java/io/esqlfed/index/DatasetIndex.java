package io.esqlfed.index;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.metadata.FileMetadataCache;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives one look at a dataset's index, which it lists when it is first needed. Whatever cannot be
 * read is left out with a warning.
 */
public final class DatasetIndex {
  /** This stands for the index of a dataset that has nowhere to keep one. */
  public static final DatasetIndex NONE = new DatasetIndex(null);

  /** This lets a query use the look that its schema came from, but is too short for a person. */
  private static final Duration FIRST_LOOK_TTL = Duration.ofSeconds(5);

  /**
   * Says where the index is, and for whom.
   *
   * @param context is the dataset's, before inference added to it
   * @param isUpdating is true if segments count even though no index has a name yet
   */
  public record IndexAccess(
      IndexFolder folder,
      DatasetContext context,
      Cluster cluster,
      Consumer<Warning> warnings,
      boolean isUpdating) {}

  private final @Nullable IndexAccess access;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private @Nullable Future<IndexFolder.Contents> listingAhead;
  private @Nullable List<IndexSegment> segments;
  private Instant reusableUntil = Instant.MIN;

  public DatasetIndex(@Nullable IndexAccess access) {
    this.access = access;
  }

  /** Starts to list a remote index, so that this overlaps the listing of the dataset's files. */
  public synchronized void listAhead() {
    if (access != null && !Location.isLocal(access.folder().location())) {
      var listing = new FutureTask<>(access.folder()::list);
      Future<?> unused = Requests.start(listing);
      listingAhead = listing;
    }
  }

  /** Returns this look for the first scan soon after it, and a new one for any other. */
  public synchronized DatasetIndex forScan() {
    boolean isFresh = Instant.now().isBefore(reusableUntil);
    reusableUntil = Instant.MIN;
    return isFresh ? this : new DatasetIndex(access);
  }

  /** Returns the readable segments, with the newest first. */
  public synchronized List<IndexSegment> segments() {
    if (segments == null) {
      segments = access == null ? List.of() : open(access);
      reusableUntil = Instant.now().plus(FIRST_LOOK_TTL);
    }
    return segments;
  }

  DatasetContext context() {
    return requireNonNull(access).context();
  }

  /** Returns the fact for each of the segments that could be read. */
  <T> Map<IndexSegment, T> probe(List<IndexSegment> some, SegmentProbe<T> probe) {
    List<SegmentProbe.SegmentFact<T>> facts =
        facts(some.stream().map(IndexSegment::file).toList(), probe);
    Map<IndexSegment, T> values = new HashMap<>();
    for (int i = 0; i < some.size(); i++) {
      T value = valueOf(facts.get(i));
      if (value != null) {
        values.put(some.get(i), value);
      }
    }
    return values;
  }

  private List<IndexSegment> open(IndexAccess index) {
    try {
      List<StoredFile> files = list(index);
      var heads = facts(files, new IndexSegment.HeadProbe());
      if (heads.stream().anyMatch(head -> head.value() == null)) {
        // An update may have merged the segment into another since the listing.
        files = list(index);
        heads = facts(files, new IndexSegment.HeadProbe());
      }
      List<IndexSegment> found = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        IndexSegment.SegmentHead head = valueOf(heads.get(i));
        if (head != null) {
          found.add(new IndexSegment(files.get(i), head));
        }
      }
      return found;
    } catch (EsqlfedException e) {
      warn(e.getMessage());
      return List.of();
    }
  }

  private List<StoredFile> list(IndexAccess index) {
    IndexFolder.Contents contents =
        listingAhead == null ? index.folder().list() : Requests.await(listingAhead);
    listingAhead = null;
    contents.newer().forEach(file -> warn(file.path() + " was made by a newer esqlfed."));
    return contents.definitions().isEmpty() && !index.isUpdating()
        ? List.of()
        : contents.segments();
  }

  private <T> List<SegmentProbe.SegmentFact<T>> facts(
      List<StoredFile> files, SegmentProbe<T> probe) {
    IndexAccess index = requireNonNull(access);
    return files.isEmpty()
        ? List.of()
        : new FileMetadataCache(index.context().on(index.folder().storage()), index.cluster())
            .get(files, probe);
  }

  private <T> @Nullable T valueOf(SegmentProbe.SegmentFact<T> fact) {
    if (fact.value() == null) {
      warn(fact.error());
    }
    return fact.value();
  }

  private void warn(@Nullable String cause) {
    String message = "Files are read in place of a part of the index that cannot be used: " + cause;
    if (warned.add(message)) {
      requireNonNull(access).warnings().accept(new Warning("index_unreadable", message));
    }
  }
}
