package io.esqlfed.plan;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.FileOrder;
import io.esqlfed.discovery.FileSortBy;
import io.esqlfed.discovery.FolderFilter;
import io.esqlfed.discovery.Lister;
import io.esqlfed.discovery.Listing;
import io.esqlfed.discovery.Resource;
import io.esqlfed.filter.Predicate;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.partition.PartitionKeys;
import io.esqlfed.partition.Pruner;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists a dataset's files on the driver, both for its schema and for each scan. */
public final class DatasetFiles {
  private static final String WHOLE = "whole";

  /** This lets a program query what it has just loaded, but is too short for a person. */
  private static final Duration FIRST_LISTING_TTL = Duration.ofSeconds(5);

  private final DatasetDefinition definition;
  private final Limits limits;
  private final Lister lister;
  private final boolean isSampled;
  private final Listing first;
  private final InstantSource clock;
  private final Instant firstListedAt;
  private final FormatCheck formatCheck;
  private volatile boolean hasChanged;
  private final AtomicBoolean firstIsUnused;

  /**
   * Lists the files, unless a listing is given.
   *
   * @param known is the format of a schema that was resolved earlier, or null if there is none
   */
  DatasetFiles(
      DatasetContext context,
      InstantSource clock,
      @Nullable Format known,
      @Nullable Listing given) {
    this.clock = clock;
    this.definition = context.definition();
    this.limits = context.limits();
    this.lister = Listers.forQueries(context, known != null);
    this.isSampled = given == null && !needsFullListing(definition);
    int size = definition.get(Settings.PARTITION_SAMPLE_SIZE);
    boolean mayFallShort = !definition.isSet(Settings.PARTITION_SAMPLE_SIZE);
    this.firstIsUnused = new AtomicBoolean(given == null);
    this.first =
        given != null
            ? given
            : isSampled ? cached(size, () -> lister.sample(size, mayFallShort)) : whole();
    this.firstListedAt = clock.instant();
    this.formatCheck =
        known != null && !definition.isSet(Settings.FORMAT)
            ? FormatCheck.expecting(known)
            : FormatCheck.detect(definition, representative(first), context.storage());
    formatCheck.check(definition, first);
    if (knownFormat().isPresent()) {
      definition.checkFor(format());
    }
  }

  /** Finds the format from the first file alone, or returns nothing if there is no file. */
  public static Optional<Format> peekFormat(DatasetContext context) {
    List<StoredFile> first = representative(Listers.forQueries(context, false).sample(1, true));
    return first.isEmpty()
        ? Optional.empty()
        : Optional.of(FormatCheck.detect(context.definition(), first, context.storage()).format());
  }

  /** Lists as much as the schema needs: every file, or only the first few. It opens none. */
  public static DatasetFiles discover(DatasetContext context) {
    return discover(context, null);
  }

  /** Lists the files for a schema that was resolved earlier for that format, unless it is null. */
  public static DatasetFiles discover(DatasetContext context, @Nullable Format known) {
    return new DatasetFiles(context, InstantSource.system(), known, null);
  }

  /** Takes only those files for the schema. A scan still lists them all. */
  public static DatasetFiles of(
      DatasetContext context, @Nullable Format known, List<StoredFile> files) {
    return new DatasetFiles(
        context, InstantSource.system(), known, new Listing(files, List.of(), true, List.of()));
  }

  /** Drops this dataset's cached listings, and the cached lookups of the folders above it. */
  public static void invalidate(DatasetDefinition definition) {
    ListingCache.forget(Resource.parse(definition.resource()));
    Lister.clearMarkerCache();
  }

  public Format format() {
    return formatCheck.format();
  }

  /** Returns the format, unless there was no file or setting to show it. */
  public Optional<Format> knownFormat() {
    return Optional.of(format()).filter(format -> formatCheck.basis() != FormatCheck.Basis.NOTHING);
  }

  /** Returns the non-empty files that were listed for the schema, in the dataset's order. */
  public List<StoredFile> files() {
    return definition
        .get(Settings.FILE_SORT_BY)
        .sort(nonEmpty(first), definition.get(Settings.FILE_ORDER));
  }

  /** Returns the listing that the schema came from. */
  public Listing first() {
    return first;
  }

  public List<Warning> warnings() {
    return first.warnings();
  }

  /** Returns every file that the resource matches, including empty and excluded ones. */
  public Listing listAll() {
    return first.isComplete() ? first : whole();
  }

  /** Finds the partition keys of the listed paths, and their types. */
  KeyTypes keyTypes(NameMatching names) {
    List<StoredFile> paths = new ArrayList<>(representative(first));
    paths.addAll(first.likelyPaths());
    int size = Math.min(paths.size(), definition.get(Settings.PARTITION_SAMPLE_SIZE));
    boolean isTruncated = isSampled && (paths.size() > size || !first.isComplete());
    return PartitionKeys.infer(
        definition.partitioning(),
        isTruncated ? paths.subList(0, size) : paths,
        isTruncated ? size : 0,
        names);
  }

  /**
   * Returns the files that a scan with this filter must read. The first call reuses the schema's
   * listing, if that is complete and fresh; every other query lists again, skipping folders that
   * cannot match.
   */
  public ScanFiles select(PartitionColumns columns, Predicate filter, QueryListings query) {
    var pruner = new Pruner(columns, filter);
    boolean reusesFirst =
        firstIsUnused.getAndSet(false)
            && first.isComplete()
            && clock.instant().isBefore(firstListedAt.plus(FIRST_LISTING_TTL));
    Listing listing =
        query.get(
            lister,
            columns,
            filter,
            () -> reusesFirst ? first : listAgain(List.of(columns, filter), pruner));
    if (!listing.equals(first)) {
      if (first.isComplete() && differsFromFirst(listing)) {
        hasChanged = true;
      }
      formatCheck.check(definition, listing);
    }
    List<StoredFile> listed = nonEmpty(listing);
    List<StoredFile> kept = pruner.prune(listed);
    lister.limits().checkFiles(kept.size(), lister.resource());
    return new ScanFiles(listed, 0, 0, listing.warnings()).prunedTo(kept);
  }

  /** A listing that a filter pruned may lack files, so only new files count as a change. */
  private boolean differsFromFirst(Listing listing) {
    return listing.isComplete()
        ? !listing.files().equals(first.files())
        : !new HashSet<>(first.files()).containsAll(listing.files());
  }

  /** Returns whether a scan has found other files than those listed for the schema. */
  public boolean hasChanged() {
    return hasChanged;
  }

  private static boolean needsFullListing(DatasetDefinition definition) {
    boolean takesFirstListed =
        definition.schemaResolution() == SchemaResolution.FIRST_FILE_WINS
            && definition.get(Settings.FILE_SORT_BY) == FileSortBy.LIST
            && definition.get(Settings.FILE_ORDER) == FileOrder.ASC;
    return definition.mappings().dynamic() && !takesFirstListed;
  }

  /** A fresh, complete listing serves every filter. A pruned one serves only its own. */
  private Listing listAgain(Object scan, Pruner pruner) {
    if (limits.listingTtl().isZero()) {
      return lister.list(pruner);
    } else if (!isSampled) {
      return whole();
    }
    return ListingCache.find(
            lister, definition.get(Settings.PARTITION_SAMPLE_SIZE), limits.listingTtl())
        .filter(Listing::isComplete)
        .orElseGet(() -> cached(scan, () -> lister.list(pruner)));
  }

  private Listing whole() {
    return cached(WHOLE, () -> lister.list(FolderFilter.ALL));
  }

  private Listing cached(Object part, Supplier<Listing> list) {
    return ListingCache.get(lister, part, limits.listingTtl(), list);
  }

  /** Returns the files whose names decide format and keys. Empty files count only if all are. */
  private static List<StoredFile> representative(Listing listing) {
    List<StoredFile> nonEmpty = nonEmpty(listing);
    return nonEmpty.isEmpty() ? listing.files() : nonEmpty;
  }

  static List<StoredFile> nonEmpty(Listing listing) {
    return listing.files().stream().filter(file -> file.length() > 0).toList();
  }
}
