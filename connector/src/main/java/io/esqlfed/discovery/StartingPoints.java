package io.esqlfed.discovery;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Turns a resource into the files that it names and the folders to search for the rest. */
final class StartingPoints {
  private static final Glob EVERYTHING = Glob.of("**");
  private static final Glob NOTHING = Glob.of("");
  private static final Pattern SYNTAX = Pattern.compile("[,\\[\\]{}?*]");

  /** Holds a name to look up, which is a whole entry or one expansion of its brace groups. */
  private record Name(int entry, String text, String prefix, boolean isRequired) {}

  private final Lister lister;
  private final Storage storage;
  private final int concurrency;
  private final SearchResults results = new SearchResults();

  private StartingPoints(Lister lister) {
    this.lister = lister;
    this.storage = lister.storage();
    this.concurrency = lister.limits().concurrency();
  }

  static SearchResults of(Lister lister) {
    var points = new StartingPoints(lister);
    Resource resource = lister.resource();
    List<String> patterns = resource.patterns();
    Optional<Entry> whole =
        patterns.equals(List.of(resource.text()))
            ? Optional.empty()
            : points.exact(resource.text());
    whole.ifPresentOrElse(found -> points.add(0, found, found.path()), () -> points.add(patterns));
    return points.results;
  }

  private void add(List<String> patterns) {
    List<Optional<Entry>> exact = Requests.map(patterns, concurrency, this::exact);
    List<Name> names = new ArrayList<>();
    for (int i = 0; i < patterns.size(); i++) {
      Entry found = exact.get(i).orElse(null);
      if (found != null) {
        add(i, found, found.path());
      } else {
        names.addAll(searchOrExpand(i, PathPattern.parse(patterns.get(i))));
      }
    }
    List<Optional<Entry>> found = Requests.map(names, concurrency, this::find);
    for (int i = 0; i < names.size(); i++) {
      Name name = names.get(i);
      found.get(i).ifPresent(it -> add(name.entry, it, name.isRequired ? it.path() : name.prefix));
    }
  }

  private List<Name> searchOrExpand(int entry, PathPattern pattern) {
    String qualified = storage.qualify(pattern.prefix().isEmpty() ? "." : pattern.prefix());
    String prefix = qualified.endsWith("/") ? qualified : qualified + "/";
    List<String> names = pattern.names().orElse(List.of());
    if (names.isEmpty()) {
      var scope =
          new Search.Scope(
              entry,
              prefix.length(),
              pattern.withoutWildcards(),
              pattern.isFolder() ? prefix : null);
      Glob.State start = new Glob(pattern.rest()).start();
      results.searches().add(new Search(scope, prefix, start, pattern.depth()));
    }
    return names.stream().map(name -> new Name(entry, name, prefix, pattern.isName())).toList();
  }

  private void add(int entry, Entry found, String prefix) {
    if (found instanceof StoredFile file) {
      results.matches().add(new Match(entry, file, null, /* isNamed= */ true));
      return;
    }
    String base = found.path().startsWith(prefix) ? prefix : found.path();
    var scope = new Search.Scope(entry, base.length(), NOTHING, found.path());
    var search = new Search(scope, found.path(), EVERYTHING.start(), OptionalInt.empty());
    results.searches().add(search);
  }

  private Optional<Entry> find(Name name) {
    String path = storage.qualify(name.text);
    Optional<Entry> found = lister.find(path);
    // An object store has no empty folders, so there a stream waits for one that is missing.
    boolean mayAppear = lister.filter().isForStream() && Location.parse(path).isObjectStore();
    if (found.isEmpty() && name.isRequired && !mayAppear) {
      throw new EsqlfedException("No such file or folder: " + path);
    }
    return found;
  }

  /** Finds the file or folder with exactly this name, if the name looks like a list or pattern. */
  private Optional<Entry> exact(String text) {
    boolean mayBeName =
        (SYNTAX.matcher(text).find() || !text.equals(text.strip()))
            && text.indexOf("://") == text.lastIndexOf("://")
            && !SYNTAX.matcher(Location.parse(text).authority()).find();
    if (!mayBeName) {
      return Optional.empty();
    }
    String path = storage.qualify(text);
    // On a remote store, the lookup would add two requests to nearly every listing.
    boolean isRemotePattern = text.contains("*") && !Location.parse(path).scheme().isEmpty();
    return isRemotePattern ? Optional.empty() : lister.find(path);
  }
}
