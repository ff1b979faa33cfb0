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

/** Refuses to open the catalog's key under any name, because the key decrypts the secrets. */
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

  /** The identity differs, so that nothing cached from reading the key is returned here. */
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
