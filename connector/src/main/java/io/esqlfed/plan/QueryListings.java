package io.esqlfed.plan;

import io.esqlfed.discovery.Lister;
import io.esqlfed.discovery.Listing;
import io.esqlfed.filter.Predicate;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.partition.Pruner;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the listings of one query's scans consistent. Each scan may skip the folders that its
 * filter rules out, and all of them see a folder as the first scan to list it did.
 */
public final class QueryListings {
  private final Map<ListingCache.ListingKey, List<ScanListing>> byResource = new HashMap<>();

  /** Calls {@code list} only if no earlier listing holds all that this filter needs. */
  synchronized Listing get(
      Lister lister, PartitionColumns columns, Predicate filter, Supplier<Listing> list) {
    List<ScanListing> earlier =
        byResource.computeIfAbsent(ListingCache.key(lister, ""), key -> new ArrayList<>());
    for (ScanListing seen : earlier) {
      if (seen.listing.isComplete()
          || (seen.filter.equals(filter) && seen.columns.equals(columns))) {
        return seen.listing;
      }
    }
    Listing listing = list.get();
    for (ScanListing seen : earlier) {
      listing = seen.reconcile(listing);
    }
    earlier.add(new ScanListing(columns, filter, listing));
    return listing;
  }

  private record ScanListing(PartitionColumns columns, Predicate filter, Listing listing) {
    /** Drops the later listing's files that this one would have seen, and adds those it saw. */
    Listing reconcile(Listing later) {
      Set<StoredFile> known = new HashSet<>(listing.files());
      Set<String> folders = known.stream().map(StoredFile::folder).collect(Collectors.toSet());
      Set<StoredFile> wanted = new HashSet<>(new Pruner(columns, filter).prune(later.files()));
      Stream<StoredFile> consistent =
          later.files().stream()
              .filter(
                  file ->
                      known.contains(file)
                          || !(folders.contains(file.folder()) || wanted.contains(file)));
      return new Listing(
          Stream.concat(consistent, listing.files().stream()).distinct().toList(),
          later.excluded(),
          later.isComplete(),
          List.of());
    }
  }
}
