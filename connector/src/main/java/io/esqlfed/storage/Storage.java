package io.esqlfed.storage;

import io.esqlfed.storage.hadoop.IrregularKeys;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Where a dataset's files are, with the credentials to reach them. Safe across threads.
 *
 * <p>Paths are those that {@link #qualify} and listings give. Every failure is an {@link
 * io.esqlfed.EsqlfedException} that names the path.
 */
public interface Storage extends Serializable {
  /** Takes the entries of a listing. */
  interface Visitor {
    /** Returns whether the listing should go on. */
    boolean visit(Entry entry);
  }

  /** Equal only where the same paths give the same bytes to the same user. Holds no secret. */
  String identity();

  /** The one absolute spelling of what a user wrote, with no slash at the end unless a root. */
  String qualify(String location);

  /** The file or folder at that path, if there is one. */
  Optional<Entry> find(String path);

  /** Whether there is a folder at that path. It may cost fewer requests than {@link #find}. */
  default boolean isFolder(String path) {
    return find(path).orElse(null) instanceof Entry.Folder;
  }

  /**
   * Visits what lies directly in a folder, in any order. A missing folder is empty. On S3 it also
   * visits the {@link IrregularKeys} that no listing of a folder inside would show.
   */
  void list(String folder, Visitor visitor);

  /** Whether {@link #listTree} works, at one request for a page of keys. */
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
