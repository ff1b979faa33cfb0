package io.esqlfed.storage;

import java.io.Serializable;
import java.util.Optional;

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
}
