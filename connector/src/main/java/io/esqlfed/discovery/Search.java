package io.esqlfed.discovery;

import io.esqlfed.storage.Location;
import java.util.Comparator;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Describes a folder that is still to be listed for one entry of a resource.
 *
 * @param state is how far the entry's pattern has matched at this folder
 * @param deeper counts the further folders above each matching file, if that number is fixed
 */
record Search(Scope scope, String folder, Glob.State state, OptionalInt deeper) {
  static final Comparator<Search> ORDER =
      Comparator.comparingInt((Search search) -> search.scope.entry)
          .thenComparing(Search::folder, Location.ORDER);

  /**
   * Holds what all the searches for one entry share.
   *
   * @param entry is its index in the resource
   * @param prefixLength is where the part of a path after the listing prefix starts
   * @param namedPaths matches the paths that the entry names without a wildcard
   * @param folder is the folder that the entry names, or null if it is a pattern
   */
  record Scope(int entry, int prefixLength, Glob namedPaths, @Nullable String folder) {}

  Search into(String subfolder) {
    return new Search(
        scope,
        subfolder,
        state.after(subfolder, folder.length()),
        deeper.isPresent() ? OptionalInt.of(deeper.getAsInt() - 1) : deeper);
  }

  boolean matches(String file) {
    return state.after(file, folder.length()).matches();
  }
}
