package io.esqlfed.storage;

import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the version of a file that a listing saw. Reading it gives that version or fails.
 *
 * @param modifiedNanos counts from the epoch, and is 0 when the store does not report it
 * @param etag is exactly as the store reports it, or null when the store has none
 */
public record StoredFile(String path, long length, long modifiedNanos, @Nullable String etag)
    implements Entry, Serializable {

  public StoredFile(String path, long length, long modifiedNanos) {
    this(path, length, modifiedNanos, null);
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Returns the parent folder with no slash at the end. */
  public String directory() {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  /** Returns the parent folder with a slash at the end, as listings write it. */
  public String folder() {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  /** Returns the path as an encoded URI, as Spark's {@code input_file_name} gives it. */
  public String uri() {
    Location location = Location.parse(path);
    String root = isRemote() ? location.root() : "file://";
    try {
      return root + new URI(null, null, location.path(), null).getRawPath();
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Every character of " + path + " can be encoded", e);
    }
  }

  /** Returns a key that is the same whether the path starts with s3, s3a or s3n. */
  public String identity() {
    return path.startsWith("s3a:") || path.startsWith("s3n:") ? "s3" + path.substring(3) : path;
  }

  public boolean isRemote() {
    return !Location.isLocal(path);
  }

  @Override
  public String toString() {
    return path;
  }
}
