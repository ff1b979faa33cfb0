package io.esqlfed.plan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import io.esqlfed.discovery.Exclusions;
import io.esqlfed.discovery.Lister;
import io.esqlfed.discovery.Listing;
import io.esqlfed.discovery.ListingLimits;
import io.esqlfed.discovery.Resource;
import io.esqlfed.discovery.TableCheck;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** The driver's recent listings, for queries that set {@code listing_ttl}. */
final class ListingCache {
  /** A remote file's status takes up to a kilobyte. */
  private static final long MAX_FILES = 250_000;

  /** {@code part} tells apart the whole listing, a sample, and what a filter steered to. */
  record ListingKey(
      String storage,
      Resource resource,
      Exclusions exclusions,
      TableCheck tables,
      ListingLimits limits,
      Object part) {}

  private record CachedListing(Listing listing, long startNanos, Duration ttl) {}

  private static final Cache<ListingKey, CachedListing> LISTINGS =
      Caffeine.newBuilder()
          .maximumWeight(MAX_FILES)
          .weigher(
              (ListingKey key, CachedListing aged) ->
                  1 + aged.listing.files().size() + aged.listing.excluded().size())
          .expireAfter(Expiry.writing((ListingKey key, CachedListing aged) -> aged.ttl))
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

  /** Goes by this query's time to live, which may be shorter than that of the one that listed. */
  static Optional<Listing> find(Lister lister, Object part, Duration ttl) {
    return Optional.ofNullable(LISTINGS.getIfPresent(key(lister, part)))
        .filter(aged -> Duration.ofNanos(System.nanoTime() - aged.startNanos).compareTo(ttl) < 0)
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
        lister.tables(),
        lister.limits(),
        part);
  }
}
