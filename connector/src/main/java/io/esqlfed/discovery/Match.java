package io.esqlfed.discovery;

import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A file that one entry of a resource matched.
 *
 * @param rule the exclusion that drops it, if any
 * @param isNamed whether the resource spells it out, in which case nothing drops it
 */
record Match(int entry, StoredFile file, @Nullable String rule, boolean isNamed) {
  static final Comparator<Match> ORDER =
      (left, right) -> left.compareTo(right.entry, right.file.path());

  boolean comesBefore(Search search) {
    return compareTo(search.scope().entry(), search.folder()) < 0;
  }

  /** Whether it is kept and may hold rows. */
  boolean counts() {
    return rule == null && file.length() > 0;
  }

  /** The same for each way to write the file's location. */
  String identity() {
    String path = file.path();
    return path.startsWith("s3a:") ? "s3" + path.substring("s3a".length()) : path;
  }

  private int compareTo(int otherEntry, String path) {
    return entry != otherEntry ? entry - otherEntry : Location.ORDER.compare(file.path(), path);
  }
}
