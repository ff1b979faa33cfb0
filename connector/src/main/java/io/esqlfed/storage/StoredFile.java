package io.esqlfed.storage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file, as a listing saw it. Reading it gives that version or fails.
 *
 * @param modifiedNanos since the epoch; 0 when the store does not say
 * @param etag as the store spells it; null when it has none
 */
public record StoredFile(String path, long length, long modifiedNanos, @Nullable String etag)
    implements Entry, Serializable {

  public StoredFile(String path, long length, long modifiedNanos) {
    this(path, length, modifiedNanos, null);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The folder that holds it, with no slash at the end. */
  public String directory() {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** The same as listings spell it, with a slash at the end. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** Whether reading it costs requests. Only a local path has no scheme. */
  public boolean isRemote() {
    return !Location.isLocal(path);
  }

  @Override
  public String toString() {
    return path;
  }
}
