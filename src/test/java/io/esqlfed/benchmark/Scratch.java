package io.esqlfed.benchmark;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Holds files for one run. They are on the generated data's disk, so that hard links work. */
final class Scratch implements Closeable {
  private final Path root;

  Scratch(Path parent) throws IOException {
    root = Files.createTempDirectory(Files.createDirectories(parent), "scratch");
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(root, "folder");
  }

  /**
   * Creates a folder with that many hard links to a source's one file. No engine has seen these
   * paths, so none has anything cached for them.
   */
  Source links(Source source, int count) throws IOException {
    Path file = source.files().get(0);
    Path folder = newFolder();
    for (int i = 0; i < count; i++) {
      Files.createLink(folder.resolve("part-" + i + "." + source.layout().extension()), file);
    }
    return source.at(folder.toString());
  }

  /** Creates a folder with a hard link to each of a source's files, which no engine has seen. */
  Source mirror(Source source) throws IOException {
    return mirror(source, newFolder());
  }

  Source mirror(Source source, Path folder) throws IOException {
    Path original = Path.of(source.folder());
    for (Path file : source.files()) {
      Path link = folder.resolve(original.relativize(file));
      Files.createDirectories(link.getParent());
      Files.createLink(link, file);
    }
    return source.at(folder.toString());
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(root);
  }
}
