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
   * Only absence is remembered, since it is the answer that nearly every query gets, and only for a
   * minute, since a folder can be converted to a table.
   */
  private static final Cache<LookupKey, Boolean> ABSENT =
      Caffeine.newBuilder().maximumSize(50_000).expireAfterWrite(Duration.ofMinutes(1)).build();

  private MarkerLookup() {}

  /** Whether the folder exists and then passes the test. A local disk is asked every time. */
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

  /** Credentials often reach only the resource itself, so a refusal counts as a no. */
  static boolean unlessDenied(BooleanSupplier question) {
    try {
      return question.getAsBoolean();
    } catch (DeniedException denied) {
      return false;
    }
  }

  static void forget() {
    ABSENT.invalidateAll();
  }
}
