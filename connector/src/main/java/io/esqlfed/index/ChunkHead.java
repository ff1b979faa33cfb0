package io.esqlfed.index;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.StoredFile;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a chunk: the records of one version of a file that start in a range.
 *
 * @param problem is the first thing wrong with its data. If there is one, the chunk is always read.
 * @param zone is the time zone that its timestamps depend on, or null if they depend on none
 */
public record ChunkHead(
    StoredFile file, ByteRange range, long rows, @Nullable String problem, @Nullable String zone)
    implements Serializable {
  public boolean isClean() {
    return problem == null;
  }

  boolean isOf(StoredFile listed) {
    return file.length() == listed.length()
        && file.modifiedNanos() == listed.modifiedNanos()
        && Objects.equals(file.etag(), listed.etag())
        && file.identity().equals(listed.identity());
  }

  public boolean holdsIn(ZoneId current) {
    return zone == null || ZoneId.of(zone).normalized().equals(current.normalized());
  }

  /** Estimates the bytes of heap that this takes. */
  long weight() {
    return 250L + file.path().length() + (problem == null ? 0 : problem.length());
  }
}
