package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** On this machine's disk. Hadoop's local file system would add checksum files that go stale. */
record LocalFolder(Path folder) implements Folder {
  @Override
  public String path(String file) {
    return folder + "/" + file;
  }

  @Override
  public List<String> list() {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).map(file -> file.getFileName().toString()).toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure("list", "", e);
    }
  }

  @Override
  public Optional<byte[]> read(String file) {
    try {
      return Optional.of(Files.readAllBytes(folder.resolve(file)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException | InvalidPathException e) {
      throw failure("read", file, e);
    }
  }

  @Override
  public void write(String file, byte[] content) {
    store(file, content, true);
  }

  @Override
  public void create(String file, byte[] content) {
    store(file, content, false);
  }

  private void store(String file, byte[] content, boolean overwrite) {
    Path temporary = folder.resolve(Folder.temporaryName());
    try {
      Files.createDirectories(folder);
      try {
        // Synced first, or a power cut could keep the move and lose the content.
        Files.write(temporary, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        if (overwrite) {
          Files.move(temporary, folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
        } else {
          link(temporary, folder.resolve(file));
        }
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException | InvalidPathException e) {
      throw failure("write", file, e);
    }
  }

  /** A link refuses an existing target atomically. A move, for disks without links, looks first. */
  private static void link(Path temporary, Path target) throws IOException {
    try {
      Files.createLink(target, temporary);
    } catch (IOException | UnsupportedOperationException e) {
      Files.move(temporary, target);
    }
  }

  @Override
  public void delete(String file) {
    try {
      Files.deleteIfExists(folder.resolve(file));
    } catch (IOException e) {
      throw failure("delete", file, e);
    }
  }

  private EsqlfedException failure(String action, String file, Exception cause) {
    return new EsqlfedException(
        "Cannot %s %s in the catalog's location: %s".formatted(action, path(file), cause), cause);
  }
}
