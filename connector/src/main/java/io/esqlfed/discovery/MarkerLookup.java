package io.esqlfed.discovery;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.esqlfed.storage.DeniedException;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Asks a store for a marker folder where no listing has shown whether there is one. */
final class MarkerLookup {
  private record LookupKey(String storage, String path) {}

  /**
   * Only absence is cached, since nearly every query gets that result. It expires after a minute,
   * since a folder can be converted to a table.
   */
  private static final Cache<LookupKey, Boolean> ABSENT =
      Caffeine.newBuilder().maximumSize(50_000).expireAfterWrite(Duration.ofMinutes(1)).build();

  private MarkerLookup() {}

  /** Returns whether the folder exists and passes the test. Local results are never cached. */
  static boolean finds(Storage storage, String path, BooleanSupplier test) {
    var key = new LookupKey(storage.identity(), path);
    if (ABSENT.getIfPresent(key) != null) {
      return false;
    }
    boolean isFound = unlessDenied(() -> storage.isFolder(path) && test.getAsBoolean());
    if (!isFound && !Location.parse(path).scheme().isEmpty()) {
      ABSENT.put(key, true);
    }
    return isFound;
  }

  /** Credentials often reach only the resource itself, so a denied request counts as false. */
  static boolean unlessDenied(BooleanSupplier lookup) {
    try {
      return lookup.getAsBoolean();
    } catch (DeniedException denied) {
      return false;
    }
  }

  static void forget() {
    ABSENT.invalidateAll();
  }
}
