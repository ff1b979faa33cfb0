package io.esqlfed.storage;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Reaches a dataset's files, with the credentials that they need. It is thread-safe.
 *
 * <p>Paths are those that {@link #qualify} and listings return. Every failure is an {@link
 * io.esqlfed.EsqlfedException} that names the path.
 */
public interface Storage extends Serializable {
  interface Visitor {
    /** Returns whether the listing should go on. */
    boolean visit(Entry entry);
  }

  /** Returns a secret-free key. Equal keys mean the same bytes at each path, for the same user. */
  String identity();

  /** Returns the canonical absolute form of a location. Only a root ends in a slash. */
  String qualify(String location);

  Optional<Entry> find(String path);

  /** Returns whether a folder has that path. It may cost fewer requests than {@link #find}. */
  default boolean isFolder(String path) {
    return find(path).orElse(null) instanceof Entry.Folder;
  }

  /**
   * Visits the direct children of a folder, in any order. A missing folder is empty. On S3 it also
   * visits the keys with {@code //}, {@code /./} or {@code /../} that no subfolder's listing shows.
   */
  void list(String folder, Visitor visitor);

  /** Returns whether {@link #listTree} works here, at one request for each page of keys. */
  default boolean isFlat(String folder) {
    return false;
  }

  /** Visits the files at any depth under a flat folder, in any order. */
  default void listTree(String folder, Visitor visitor) {
    throw new UnsupportedOperationException(folder + " is not on a flat store");
  }

  FileBytes open(StoredFile file);

  /** Returns the names of the files that lie directly in a folder, in any order. */
  default List<String> fileNames(String folder) {
    List<String> names = new ArrayList<>();
    list(folder, entry -> !(entry instanceof StoredFile file) || names.add(file.name()));
    return names;
  }

  /** Reads one version of a small file whole, or returns nothing if there is no such file. */
  default Optional<byte[]> read(String path) {
    throw new UnsupportedOperationException("This storage only scans files.");
  }

  /**
   * Writes a small file, and any folders above it, so that readers only ever see it whole. Without
   * {@code overwrite} it fails if the file exists, and that check is atomic where the store allows.
   */
  default void write(String path, byte[] content, boolean overwrite) {
    throw new UnsupportedOperationException("This storage only scans files.");
  }

  /** Deletes a file if it exists. */
  default void delete(String path) {
    throw new UnsupportedOperationException("This storage only scans files.");
  }

  /** Returns a file name that no other writer picks and that listings exclude by default. */
  static String temporaryName() {
    return "." + UUID.randomUUID() + ".tmp";
  }
}
