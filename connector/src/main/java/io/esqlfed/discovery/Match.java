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

  String identity() {
    return file.identity();
  }

  private int compareTo(int otherEntry, String path) {
    return entry != otherEntry ? entry - otherEntry : Location.ORDER.compare(file.path(), path);
  }
}
