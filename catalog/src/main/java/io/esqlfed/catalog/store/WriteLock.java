package io.esqlfed.catalog.store;

import io.esqlfed.EsqlfedException;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets one writer at a time change a catalog, across threads and processes. It is reentrant, and
 * readers ignore it.
 *
 * <p>A writer stores a lock file under a name of its own, and holds the lock once a listing shows
 * no other. Of two writers, the one that lists later sees the other's file. This needs only that a
 * listing shows every finished write, so it also works where there is no conditional create, as in
 * S3A before Hadoop 3.4.2.
 *
 * <p>A waiter deletes a file that it has watched for a whole lease, since its writer has crashed.
 * No name is used twice, so that cannot hit a later writer's file, and no clocks are compared.
 */
public final class WriteLock implements AutoCloseable {
  /** A change takes a few requests, so this leaves room for retries and a long GC pause. */
  static final Duration LEASE = Duration.ofSeconds(30);

  private static final int MAX_LEASES_TO_WAIT = 10;
  private static final long MAX_PAUSE_MILLIS = 500;
  private static final Pattern FILE = Pattern.compile("\\d{13}-[0-9a-f-]{36}\\.lock");
  private static final Logger LOG = LoggerFactory.getLogger(WriteLock.class);

  private final Storage storage;
  private final String folder;
  private final Duration lease;
  private final ReentrantLock threads = new ReentrantLock(true);

  /** Lists this writer's files, oldest first. {@link #threads} guards it and the fields below. */
  private final List<String> own = new ArrayList<>();

  /** Names the newest file under which this writer is known to have held the lock unbroken. */
  private String confirmed = "";

  private long writtenAt;

  WriteLock(Storage storage, String folder, Duration lease) {
    this.storage = storage;
    this.folder = folder;
    this.lease = lease;
  }

  /** Waits for the lock, which {@link #close} releases. */
  @SuppressWarnings("LockNotBeforeTry")
  WriteLock acquire() {
    threads.lock();
    try {
      if (threads.getHoldCount() == 1) {
        awaitTurn();
      }
      return this;
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private void awaitTurn() {
    long start = System.nanoTime();
    // Names sort by arrival, and the later writer gives way. A wrong clock costs only fairness.
    long arrival = System.currentTimeMillis();
    String name = newName(arrival);
    Map<String, Long> firstSeen = new HashMap<>();
    while (true) {
      List<String> files = lockFiles();
      if (!own.isEmpty() && files.equals(own)) {
        confirmed = name;
        return;
      }
      List<String> others = files.stream().filter(file -> !own.contains(file)).toList();
      boolean isNext = others.isEmpty() || name.compareTo(others.get(0)) < 0;
      if (isNext && own.isEmpty()) {
        write(name);
        continue;
      }
      if (!own.isEmpty() && (!isNext || needsRenewal())) {
        storage.delete(folder + name);
        own.clear();
        name = newName(arrival);
      }
      deleteExpired(others, firstSeen);
      pause(since(start), others);
    }
  }

  private void deleteExpired(List<String> files, Map<String, Long> firstSeen) {
    for (String file : files) {
      if (since(firstSeen.computeIfAbsent(file, unused -> System.nanoTime())).compareTo(lease)
          > 0) {
        LOG.warn("Deleting {}, whose writer seems to have crashed", folder + file);
        storage.delete(folder + file);
      }
    }
  }

  private void pause(Duration waited, List<String> others) {
    if (waited.compareTo(LEASE.multipliedBy(MAX_LEASES_TO_WAIT)) > 0) {
      throw new EsqlfedException(
          "The catalog is still locked after %d seconds, by the files %s in %s. Try again when its other writers have finished"
              .formatted(waited.toSeconds(), others, folder));
    }
    // A writer whose file is in place holds up all the others, so it looks again soon.
    Duration idle = own.isEmpty() ? waited : since(writtenAt);
    long longest = Math.min(MAX_PAUSE_MILLIS, 10 + idle.toMillis() / 10);
    Requests.pause(ThreadLocalRandom.current().nextLong(1, longest));
  }

  /**
   * Must run before each write. It fails if another writer has taken the lock, which none can while
   * this writer's file exists. Otherwise the write has about two thirds of a lease to finish.
   */
  void confirm() {
    if (needsRenewal()) {
      // The earlier files stay, or a listing in progress could miss both the old and the new.
      write(newName(System.currentTimeMillis()));
    }
    if (!lockFiles().contains(confirmed)) {
      throw new EsqlfedException(
          "This change stalled for over %d seconds, and another writer took the catalog's lock in %s. Make the change again"
              .formatted(lease.toSeconds(), folder));
    }
    confirmed = own.get(own.size() - 1);
  }

  @Override
  public void close() {
    try {
      if (threads.getHoldCount() == 1) {
        deleteOwn();
      }
    } finally {
      threads.unlock();
    }
  }

  /** A failure here must not hide the change's own outcome, and the lease bounds its cost. */
  private void deleteOwn() {
    // A cancelled statement's thread is interrupted, and S3A would refuse its requests.
    boolean interrupted = Thread.interrupted();
    try {
      own.forEach(file -> storage.delete(folder + file));
    } catch (EsqlfedException e) {
      LOG.warn("The next change to the catalog may wait for its lock. {}", e.getMessage());
    } finally {
      own.clear();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Records the file first, because a write that fails may still have reached the store. */
  private void write(String name) {
    own.add(name);
    writtenAt = System.nanoTime();
    storage.write(folder + name, new byte[0], /* overwrite= */ true);
  }

  private boolean needsRenewal() {
    return since(writtenAt).compareTo(lease.dividedBy(3)) > 0;
  }

  private List<String> lockFiles() {
    return storage.fileNames(folder).stream().filter(FILE.asMatchPredicate()).sorted().toList();
  }

  private static String newName(long millis) {
    return String.format(Locale.ROOT, "%013d-%s.lock", millis, UUID.randomUUID());
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }
}
