package io.esqlfed.storage.hadoop;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.s3.S3AStatus;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Shares a Hadoop file system among tasks. The last holder to release it closes it. */
final class Client {
  private final FileSystem fileSystem;
  private final @Nullable S3AStatus s3a;
  private final boolean detectsChanges;
  private final List<String> secrets;

  /** The cache is the first holder. */
  private final AtomicInteger holders = new AtomicInteger(1);

  Client(FileSystem fileSystem, boolean detectsChanges, List<String> secrets) {
    this.fileSystem = fileSystem;
    this.s3a = S3AStatus.of(fileSystem).orElse(null);
    this.detectsChanges = s3a != null && detectsChanges;
    this.secrets = secrets;
  }

  /** This Hadoop constructor takes the path literally, including colons and percent signs. */
  static Path path(Location location) {
    return new Path(
        location.scheme().isEmpty() ? null : location.scheme(),
        location.authority().isEmpty() ? null : location.authority(),
        location.path().isEmpty() ? "/" : location.path());
  }

  FileSystem fileSystem() {
    return fileSystem;
  }

  boolean isS3A() {
    return s3a != null;
  }

  /** Returns whether each read of this file asks the store for the version that was listed. */
  boolean pinsVersion(StoredFile file) {
    return detectsChanges && file.etag() != null;
  }

  /** S3A sends nothing on opening, and with these options its one GET asks only for the range. */
  FSDataInputStream open(StoredFile file, Path path, ByteRange range) throws IOException {
    if (s3a == null) {
      return fileSystem.open(path);
    }
    return FutureIO.awaitFuture(
        fileSystem
            .openFile(path)
            .withFileStatus(s3a.rebuild(file, path))
            .opt("fs.s3a.experimental.input.fadvise", "random")
            .opt("fs.option.openfile.read.policy", "random")
            // After a truncated response, S3A resumes with a request for this much.
            .opt("fs.s3a.readahead.range", Long.toString(range.length()))
            .build());
  }

  List<String> secrets() {
    return secrets;
  }

  /** Adds a holder, or returns false if the client is already closed. */
  boolean acquire() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void release() {
    if (holders.decrementAndGet() == 0) {
      try {
        fileSystem.close();
      } catch (IOException e) {
        LoggerFactory.getLogger(Client.class).warn("Could not close {}", fileSystem.getUri(), e);
      }
    }
  }
}
