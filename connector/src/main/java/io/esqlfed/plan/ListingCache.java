package io.esqlfed.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import io.esqlfed.discovery.Exclusions;
import io.esqlfed.discovery.FileFilter;
import io.esqlfed.discovery.Lister;
import io.esqlfed.discovery.Listing;
import io.esqlfed.discovery.ListingLimits;
import io.esqlfed.discovery.Resource;
import io.esqlfed.discovery.TableCheck;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Caches the driver's recent listings for queries that set {@code listing_ttl}. */
final class ListingCache {
  /** A remote file's status takes up to a kilobyte. */
  private static final long MAX_FILES = 250_000;

  /** The {@code part} distinguishes the whole listing, a sample, and a filter's listing. */
  record ListingKey(
      String storage,
      Resource resource,
      Exclusions exclusions,
      FileFilter filter,
      TableCheck tables,
      ListingLimits limits,
      Object part) {}

  private record CachedListing(Listing listing, long startNanos, Duration ttl) {}

  private static final Cache<ListingKey, CachedListing> LISTINGS =
      Caffeine.newBuilder()
          .maximumWeight(MAX_FILES)
          .weigher(
              (ListingKey key, CachedListing entry) ->
                  1 + entry.listing.files().size() + entry.listing.excluded().size())
          .expireAfter(Expiry.writing((ListingKey key, CachedListing entry) -> entry.ttl))
          .build();

  private ListingCache() {}

  static Listing get(Lister lister, Object part, Duration ttl, Supplier<Listing> list) {
    if (ttl.isZero()) {
      return list.get();
    }
    return find(lister, part, ttl)
        .orElseGet(
            () -> {
              long start = System.nanoTime();
              Listing listing = list.get();
              LISTINGS.put(key(lister, part), new CachedListing(listing, start, ttl));
              return listing;
            });
  }

  /** Applies this query's time to live, which may be shorter than the cached listing's. */
  static Optional<Listing> find(Lister lister, Object part, Duration ttl) {
    return Optional.ofNullable(LISTINGS.getIfPresent(key(lister, part)))
        .filter(entry -> Duration.ofNanos(System.nanoTime() - entry.startNanos).compareTo(ttl) < 0)
        .map(CachedListing::listing);
  }

  static void forget(Resource resource) {
    LISTINGS.asMap().keySet().removeIf(key -> key.resource.equals(resource));
  }

  static ListingKey key(Lister lister, Object part) {
    return new ListingKey(
        lister.storage().identity(),
        lister.resource(),
        lister.exclusions(),
        lister.filter(),
        lister.tables(),
        lister.limits(),
        part);
  }
}
