package io.esqlfed.discovery;

import io.esqlfed.storage.Location;
import java.util.Comparator;
import java.util.OptionalInt;

/**
 * A folder still to be listed for one entry of a resource.
 *
 * @param state how far the entry's pattern has come at this folder
 * @param deeper how many more folders lie above each matching file, where that is fixed
 */
record Search(Scope scope, String folder, Glob.State state, OptionalInt deeper) {
  static final Comparator<Search> ORDER =
      Comparator.comparingInt((Search search) -> search.scope.entry)
          .thenComparing(Search::folder, Location.ORDER);

  /**
   * What all the searches for one entry share.
   *
   * @param entry its place in the resource
   * @param prefixLength where a path's part after the listing prefix starts
   * @param outright matches the paths that it names without a wildcard
   */
  record Scope(int entry, int prefixLength, Glob outright) {}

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
