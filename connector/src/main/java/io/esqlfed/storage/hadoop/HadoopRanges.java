package io.esqlfed.storage.hadoop;

import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.RangeSource;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.StorageErrors;
import io.esqlfed.storage.StorageErrors.Action;
import io.esqlfed.storage.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Ranged reads through Hadoop. S3A makes each conditional on the listed ETag. Any other store is
 * asked for the file's status after the last read.
 *
 * <p>Other object stores spend a metadata request on each stream that they open. So there a file's
 * ranges share one stream, and a file that came whole in one read, which cannot mix two versions,
 * is checked only by its length.
 */
final class HadoopRanges implements RangeSource {
  /** S3A retries a request, but gives up on some bodies that end early. */
  private static final int ATTEMPTS = 5;

  private static final long FIRST_PAUSE_MILLIS = 20;

  private final HadoopStorage storage;
  private final StoredFile file;
  private final Location location;
  private final AtomicInteger reads = new AtomicInteger();

  /** Fair, so that blocks are read in the order they were asked for, which needs no seek. */
  private final Lock turn = new ReentrantLock(true);

  private final AtomicReference<@Nullable FSDataInputStream> idle = new AtomicReference<>();
  private volatile boolean needsConfirming;
  private volatile boolean isClosed;

  HadoopRanges(HadoopStorage storage, StoredFile file) {
    this.storage = storage;
    this.file = file;
    this.location = Location.parse(file.path());
  }

  @Override
  public void fetch(ByteRange range, byte[] into, int offset) {
    storage.run(
        Action.READING,
        file.path(),
        (client, path) -> {
          for (int attempt = 1; ; attempt++) {
            try {
              read(client, path, range, into, offset);
              return true;
            } catch (IOException | RuntimeException e) {
              if (e instanceof FileNotFoundException && client.isS3A()) {
                refuseIfIrregular(client);
              }
              if (!new HadoopFailure(e, location).mayPass()) {
                throw e;
              } else if (attempt == ATTEMPTS) {
                // A file that has shrunk looks like a body that is cut each time.
                compareStatus(client, path);
                throw e;
              }
              Requests.pause(FIRST_PAUSE_MILLIS << attempt);
            }
          }
        });
  }

  @Override
  public void close() {
    isClosed = true;
    IOUtils.closeStream(idle.getAndSet(null));
    if (needsConfirming) {
      storage.run(Action.READING, file.path(), this::compareStatus);
    }
  }

  private void read(Client client, Path path, ByteRange range, byte[] into, int offset)
      throws IOException {
    if (client.isS3A() || !location.isObjectStore()) {
      needsConfirming = !client.pinsVersion(file);
      try (FSDataInputStream stream = client.open(file, path, range)) {
        stream.readFully(range.start(), into, offset, (int) range.length());
      }
      return;
    }
    boolean isWhole = range.length() == file.length();
    if (reads.incrementAndGet() > 1 || !isWhole) {
      needsConfirming = true;
    }
    FSDataInputStream stream = null;
    turn.lock();
    try {
      stream = idle.getAndSet(null);
      stream = stream != null ? stream : client.open(file, path, range);
      if (stream.getPos() != range.start()) {
        stream.seek(range.start());
      }
      stream.readFully(into, offset, (int) range.length());
      if (range.end() == file.length() && stream.read() >= 0) {
        throw StorageErrors.changed(file.path());
      }
      idle.set(stream);
      // The file may have been closed during the read.
      stream = isWhole || isClosed ? idle.getAndSet(null) : null;
    } finally {
      turn.unlock();
      IOUtils.closeStream(stream);
    }
  }

  /** A listed file that is not there may have been listed under a name that it never had. */
  private void refuseIfIrregular(Client client) {
    try {
      for (String folder : Location.foldersAbove(file.path())) {
        IrregularKeys.visit(
            client.fileSystem(),
            folder,
            entry -> {
              if (IrregularKeys.normalize(entry.path()).equals(file.path())) {
                throw IrregularKeys.refusal(entry.path());
              }
              return true;
            });
      }
    } catch (IOException unlistable) {
      // Credentials often reach only the resource itself. The file then counts as deleted.
    }
  }

  private boolean compareStatus(Client client, Path path) throws IOException {
    if (!(HadoopEntries.of(client.fileSystem().getFileStatus(path)) instanceof StoredFile now)
        || now.length() != file.length()
        || !isSameVersion(now)) {
      throw StorageErrors.changed(file.path());
    }
    return true;
  }

  private boolean isSameVersion(StoredFile now) {
    if (file.etag() != null && now.etag() != null) {
      // Some calls give it in quotes and some do not.
      return file.etag().replace("\"", "").equals(now.etag().replace("\"", ""));
    }
    // An HTTP header gives whole seconds where the listing gave milliseconds.
    long second = TimeUnit.SECONDS.toNanos(1);
    return now.modifiedNanos() == file.modifiedNanos()
        || now.modifiedNanos() == file.modifiedNanos() / second * second;
  }
}
