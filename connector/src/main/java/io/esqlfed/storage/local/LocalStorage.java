package io.esqlfed.storage.local;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.DeniedException;
import io.esqlfed.storage.Entry;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StorageErrors.Action;
import io.esqlfed.storage.StoredFile;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches local disks through NIO. Hadoop's local file system is far slower to list, and cannot
 * open a name that holds a colon.
 *
 * @param process distinguishes the process that lists the files from the executors that read them
 */
public record LocalStorage(long process) implements Storage {
  public static final LocalStorage INSTANCE =
      new LocalStorage(ThreadLocalRandom.current().nextLong());

  @Override
  public String identity() {
    return "local";
  }

  @Override
  public String qualify(String location) {
    Location parsed = Location.parse(location);
    if (!parsed.authority().isEmpty() && !parsed.authority().equals("localhost")) {
      throw new EsqlfedException(
          location + " names a host. Write a local file as file:///folder/name.");
    }
    Path path = toPath(parsed.path()).toAbsolutePath();
    Path normalized = path.normalize();
    // After a link, ".." leads to the parent of its target, which only the disk knows.
    boolean sameFile =
        normalized.equals(path) || !Files.exists(path) || isSameFile(path, normalized);
    return (sameFile ? normalized : path).toString();
  }

  @Override
  public Optional<Entry> find(String path) {
    Path file = toPath(path);
    try {
      LocalAttributes attributes = LocalAttributes.of(file);
      if (attributes.isPipeOrDevice()) {
        throw new EsqlfedException(path + " is a pipe or a device. Save its content to a file.");
      }
      return Optional.of(entry(path, attributes));
    } catch (AccessDeniedException e) {
      throw failure(Action.READING, path, e);
    } catch (IOException e) {
      // A name that is too long, or that has a file as a parent, counts as missing.
      if (Files.exists(file)) {
        throw failure(Action.READING, path, e);
      }
      return Optional.empty();
    }
  }

  @Override
  public boolean isFolder(String path) {
    return Files.isDirectory(toPath(path));
  }

  @Override
  public void list(String folder, Visitor visitor) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(toPath(folder))) {
      for (Path child : children) {
        Entry entry = describe(child);
        if (entry != null && !visitor.visit(entry)) {
          return;
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      // As on an object store, a missing folder is an empty one.
    } catch (DirectoryIteratorException e) {
      throw failure(Action.LISTING, folder, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw failure(Action.LISTING, folder, e);
    }
  }

  @Override
  public FileBytes open(StoredFile file) {
    return new LocalBytes(file, equals(INSTANCE));
  }

  /**
   * Unlike {@link #list}, this fails if the folder is a file, since nothing can be written there.
   */
  @Override
  public List<String> fileNames(String folder) {
    try (Stream<Path> files = Files.list(toPath(folder))) {
      return files.filter(Files::isRegularFile).map(file -> file.getFileName().toString()).toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure(Action.LISTING, folder, e);
    }
  }

  @Override
  public Optional<byte[]> read(String path) {
    try {
      return Optional.of(Files.readAllBytes(toPath(path)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure(Action.READING, path, e);
    }
  }

  @Override
  public void write(String path, byte[] content, boolean overwrite) {
    Path target = toPath(path);
    Path temporary = target.resolveSibling(Storage.temporaryName());
    try {
      Files.createDirectories(target.getParent());
      try {
        // The file is synced first, or a power cut could keep the move and lose the content.
        Files.write(temporary, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        if (overwrite) {
          Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
          link(temporary, target);
        }
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw StorageErrors.failed(Action.WRITING, path, e);
    }
  }

  /** A link refuses an existing target atomically. Without links, a move checks first. */
  private static void link(Path temporary, Path target) throws IOException {
    try {
      Files.createLink(target, temporary);
    } catch (IOException | UnsupportedOperationException e) {
      Files.move(temporary, target);
    }
  }

  @Override
  public void delete(String path) {
    try {
      Files.deleteIfExists(toPath(path));
    } catch (IOException e) {
      throw failure(Action.WRITING, path, e);
    }
  }

  /**
   * Java decodes names by the locale, and puts U+FFFD for bytes that it cannot decode. Such a name
   * cannot be opened, and must not be mistaken for a missing folder.
   */
  static Path toPath(String text) {
    try {
      Path path = Path.of(text);
      if (text.indexOf('\uFFFD') >= 0 && !Files.exists(path)) {
        throw new InvalidPathException(text, "Undecodable name");
      }
      return path;
    } catch (InvalidPathException e) {
      throw new EsqlfedException(
          text
              + " is not a valid name in the locale's encoding, "
              + System.getProperty("native.encoding")
              + ". Run with LC_ALL=C.UTF-8, or rename it.",
          e);
    }
  }

  static EsqlfedException failure(Action action, String path, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return StorageErrors.vanished(path);
    }
    return cause instanceof AccessDeniedException
        ? new DeniedException("Access denied when " + action.of(path) + ".", cause)
        : StorageErrors.failed(action, path, cause);
  }

  /**
   * Returns null for a name that is already gone, and for a link to an ancestor, whose files would
   * repeat forever. A broken link counts as a file, so that reading it fails with its name.
   */
  private static @Nullable Entry describe(Path child) throws IOException {
    try {
      LocalAttributes attributes = LocalAttributes.of(child, LinkOption.NOFOLLOW_LINKS);
      if (attributes.isSymbolicLink() && Files.exists(child)) {
        attributes = LocalAttributes.of(child);
        if (attributes.isDirectory() && leadsToAncestor(child)) {
          return null;
        }
      }
      return entry(child.toString(), attributes);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static boolean leadsToAncestor(Path link) {
    return Stream.iterate(link.getParent(), Objects::nonNull, Path::getParent)
        .anyMatch(ancestor -> isSameFile(ancestor, link));
  }

  private static boolean isSameFile(Path left, Path right) {
    try {
      return Files.isSameFile(left, right);
    } catch (IOException e) {
      return false;
    }
  }

  private static Entry entry(String path, LocalAttributes attributes) {
    return attributes.isDirectory()
        ? new Entry.Folder(path.endsWith("/") ? path : path + "/")
        : attributes.toFile(path);
  }
}
