package io.esqlfed.discovery;

import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Describes a file that one entry of a resource matched.
 *
 * @param rule is the exclusion that drops it, or null if there is none
 * @param isNamed is whether the resource names it without a wildcard, so that nothing drops it
 */
record Match(int entry, StoredFile file, @Nullable String rule, boolean isNamed) {
  static final Comparator<Match> ORDER =
      (left, right) -> left.compareTo(right.entry, right.file.path());

  boolean comesBefore(Search search) {
    return compareTo(search.scope().entry(), search.folder()) < 0;
  }

  boolean mayHoldRows() {
    return rule == null && file.length() > 0;
  }

  /** Returns a key that is the same whether the location starts with s3, s3a or s3n. */
  String identity() {
    String path = file.path();
    return path.startsWith("s3a:") || path.startsWith("s3n:") ? "s3" + path.substring(3) : path;
  }

  private int compareTo(int otherEntry, String path) {
    return entry != otherEntry ? entry - otherEntry : Location.ORDER.compare(file.path(), path);
  }
}
