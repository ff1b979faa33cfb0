package io.esqlfed.console.http;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Storage that will not open the catalog's key, under any name. With it, secrets can be read. */
record KeyHidingStorage(Storage inner, String keyFile) implements Storage {
  @Override
  public FileBytes open(StoredFile file) {
    if (!file.isRemote() && isKey(Path.of(file.path()))) {
      throw new EsqlfedException(file.path() + " is the catalog's key, which no preview shows");
    }
    return inner.open(file);
  }

  private boolean isKey(Path file) {
    try {
      return Files.isSameFile(file, Path.of(keyFile));
    } catch (IOException e) {
      return false; // One of the two is not on this machine.
    }
  }

  /** Its own, so that nothing cached from a reading of the key is given out here. */
  @Override
  public String identity() {
    return inner.identity() + " without " + keyFile;
  }

  @Override
  public String qualify(String location) {
    return inner.qualify(location);
  }

  @Override
  public Optional<Entry> find(String path) {
    return inner.find(path);
  }

  @Override
  public boolean isFolder(String path) {
    return inner.isFolder(path);
  }

  @Override
  public void list(String folder, Visitor visitor) {
    inner.list(folder, visitor);
  }

  @Override
  public boolean isFlat(String folder) {
    return inner.isFlat(folder);
  }

  @Override
  public void listTree(String folder, Visitor visitor) {
    inner.listTree(folder, visitor);
  }
}
