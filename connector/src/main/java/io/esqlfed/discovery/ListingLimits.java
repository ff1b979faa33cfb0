package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import java.util.Locale;

/** Limits the cost of one listing. An error names the Spark setting behind the limit. */
public record ListingLimits(long maxFiles, long maxObjects, int concurrency) {
  public void checkFiles(long kept, Resource resource) {
    check(kept, maxFiles, "matches more than %d files", "max_discovered_files", resource);
  }

  void checkObjects(long visited, Resource resource) {
    check(
        visited, maxObjects, "requires listing more than %d keys", "max_listed_objects", resource);
  }

  ListingLimits withAnyNumberOfFiles() {
    return new ListingLimits(Long.MAX_VALUE, maxObjects, concurrency);
  }

  private static void check(long count, long limit, String excess, String name, Resource resource) {
    if (count > limit) {
      throw new EsqlfedException(
          "%s %s. Narrow the pattern, or raise spark.esqlfed.%s."
              .formatted(resource, String.format(Locale.ROOT, excess, limit), name));
    }
  }
}
