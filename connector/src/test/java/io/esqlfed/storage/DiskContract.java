package io.esqlfed.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;

/** Runs the storage contract on a store that keeps its files in a local folder. */
public abstract class DiskContract extends StorageContract {
  @TempDir protected Path folder;
  private long clock;

  @Override
  protected void write(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, content);
    Files.setLastModifiedTime(file, FileTime.from(Instant.ofEpochSecond(++clock)));
  }

  @Override
  protected void delete(String name) throws IOException {
    Files.delete(folder.resolve(name));
  }
}
