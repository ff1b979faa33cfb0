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
 * Reads ranges through Hadoop. S3A makes each read conditional on the listed ETag. Any other store
 * is asked for the file's status after the last read.
 *
 * <p>Other object stores spend a metadata request on each stream that they open, so on them a
 * file's ranges share one stream. A file that arrives whole in one read cannot mix two versions,
 * and is checked only by its length.
 */
final class HadoopRanges implements RangeSource {
  /** S3A retries a request, but gives up on some bodies that end early. */
  private static final int ATTEMPTS = 5;

  private static final long FIRST_PAUSE_MILLIS = 20;

  private final HadoopStorage storage;
  private final StoredFile file;
  private final Location location;
  private final AtomicInteger reads = new AtomicInteger();

  /** The lock is fair, so that blocks are read in the order requested, which needs no seek. */
  private final Lock streamLock = new ReentrantLock(true);

  private final AtomicReference<@Nullable FSDataInputStream> idle = new AtomicReference<>();
  private volatile boolean needsStatusCheck;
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
              if (!new HadoopFailure(e, location).mayBeTransient()) {
                throw e;
              } else if (attempt == ATTEMPTS) {
                // A file that has shrunk looks like a response that is truncated each time.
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
    if (needsStatusCheck) {
      storage.run(Action.READING, file.path(), this::compareStatus);
    }
  }

  private void read(Client client, Path path, ByteRange range, byte[] into, int offset)
      throws IOException {
    if (client.isS3A() || !location.isObjectStore()) {
      needsStatusCheck = !client.pinsVersion(file);
      try (FSDataInputStream stream = client.open(file, path, range)) {
        stream.readFully(range.start(), into, offset, (int) range.length());
      }
      return;
    }
    boolean isWhole = range.length() == file.length();
    if (reads.incrementAndGet() > 1 || !isWhole) {
      needsStatusCheck = true;
    }
    FSDataInputStream stream = null;
    streamLock.lock();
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
      streamLock.unlock();
      IOUtils.closeStream(stream);
    }
  }

  /** A listed file may be missing because Hadoop normalized its key to another name. */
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
      // Some calls return the ETag in quotes and some do not.
      return file.etag().replace("\"", "").equals(now.etag().replace("\"", ""));
    }
    // An HTTP header gives whole seconds where the listing gave milliseconds.
    long second = TimeUnit.SECONDS.toNanos(1);
    return now.modifiedNanos() == file.modifiedNanos()
        || now.modifiedNanos() == file.modifiedNanos() / second * second;
  }
}
