package io.esqlfed.spark;

import io.esqlfed.discovery.Resource;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Joins the paths of {@code load(a, b)} into one resource. */
record PathList(List<String> paths) {
  private static final Pattern METACHARACTER = Pattern.compile("[,*?\\[{}]");

  /** Joins the paths without touching storage. */
  String joined() {
    return String.join(",", paths);
  }

  /** Joins the paths, escaping any comma in the name of an existing file or folder. */
  String joined(Storage storage) {
    return paths.stream().map(path -> entry(path, storage)).collect(Collectors.joining(","));
  }

  private static String entry(String path, Storage storage) {
    if (Resource.parse(path).patterns().size() == 1 || path.contains("*")) {
      return path;
    }
    return storage
        .find(storage.qualify(path))
        .map(found -> literal(found.path()) + (found instanceof StoredFile ? "" : "/**"))
        .orElse(path);
  }

  private static String literal(String path) {
    return METACHARACTER.matcher(path).replaceAll("[$0]");
  }
}
