package io.esqlfed.stream;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.ChangedFiles;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.plan.Listers;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which files each batch of one run of a stream delivers. An offset is the number of an
 * entry in the {@link FileLog}.
 *
 * <p>An entry is written before Spark learns of it, and never changes. So after a crash or a rewind
 * the log can be ahead of Spark, and its entries are then handed out again in order.
 */
public final class Ingestion {
  /** A backlog serves batches for this long, since a file in it may change while it waits. */
  private static final Duration BACKLOG_TTL = Duration.ofMinutes(1);

  private final DatasetContext context;
  private final ChangedFiles changedFiles;
  private final Checkpoint checkpoint;
  private final FileLog log;
  private final KnownFiles known = new KnownFiles();
  private final Consumer<Warning> warnings;

  private Backlog backlog = new Backlog(List.of());
  private Instant listedAt = Instant.MIN;
  private boolean isBacklogFinal;
  private @Nullable LogEntry lastWritten;

  /** The log lives in {@code sourceFolder}, which is in the checkpoint on that storage. */
  public Ingestion(
      DatasetContext context, Storage storage, String sourceFolder, Consumer<Warning> warnings) {
    this.context = context;
    this.changedFiles = context.definition().get(Settings.CHANGED_FILES);
    this.checkpoint = Checkpoint.ofSource(storage, sourceFolder);
    this.log = new FileLog(storage, sourceFolder);
    this.warnings = warnings;
    log.forEach(known::add);
  }

  /**
   * Returns the offset before the first batch. Only a stream's very first start fixes which files
   * it passes over.
   */
  public long initialOffset() {
    if (log.size() == 0) {
      boolean includesExisting = context.definition().get(Settings.INCLUDE_EXISTING_FILES);
      known.add(log.append(null, includesExisting ? List.of() : list(file -> true)));
    }
    return 0;
  }

  /** Makes the files that are there now the last ones that this run delivers. */
  public void finishWithCurrentFiles() {
    isBacklogFinal = true;
  }

  /**
   * Returns the end of the batch after {@code start}, or {@code start} if there is nothing to
   * deliver.
   *
   * @param check sees a new batch before it is logged, and may refuse it by throwing
   */
  public long nextOffset(long start, Backlog.BatchLimit limit, Consumer<List<StoredFile>> check) {
    log.requireEntry(start);
    if (start + 1 < log.size()) {
      return start + 1;
    }
    boolean isStale = !backlog.fills(limit) || listedAt.plus(BACKLOG_TTL).isBefore(Instant.now());
    if (listedAt.equals(Instant.MIN) || (isStale && !isBacklogFinal)) {
      backlog = new Backlog(undelivered());
      listedAt = Instant.now();
    }
    List<StoredFile> batch = backlog.take(limit);
    if (batch.isEmpty()) {
      return start;
    }
    check.accept(batch);
    lastWritten = log.append(checkpoint.nextBatch(), batch);
    known.add(lastWritten);
    return lastWritten.number();
  }

  public Backlog backlog() {
    return backlog;
  }

  /** Returns the files to read for the batch between two offsets. */
  public List<StoredFile> filesBetween(long start, long end) {
    if (lastWritten != null && lastWritten.number() == end && start + 1 == end) {
      return lastWritten.files();
    }
    return Requests.map(
            log.filesBetween(start, end), context.limits().maxConcurrentRequests(), this::toReplay)
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private List<StoredFile> undelivered() {
    List<StoredFile> files =
        list(
            file ->
                switch (known.stateOf(file)) {
                  case NEW -> true;
                  case CHANGED -> changedFiles != ChangedFiles.IGNORE;
                  case UNCHANGED -> false;
                });
    for (StoredFile file : files) {
      if (changedFiles == ChangedFiles.FAIL
          && known.stateOf(file) == KnownFiles.FileState.CHANGED) {
        throw new EsqlfedException(
            "%s has changed since this stream delivered it%s. To deliver all its rows again, set changed_files=reread. To pass over the change, set changed_files=ignore."
                .formatted(
                    file.path(), file.isRemote() ? "" : ", if only in its times, owner or mode"));
      }
    }
    // An empty file may be filled later, so it is not logged.
    return files.stream().filter(file -> file.length() > 0).toList();
  }

  private List<StoredFile> list(Predicate<StoredFile> wanted) {
    return Listers.listForStream(context, List.of(checkpoint.root()), wanted).files();
  }

  /**
   * Returns the version of a file that a replayed batch reads. The sink may have this batch
   * already, and then discards it, so only a later batch is sure to deliver a new version.
   */
  private Optional<StoredFile> toReplay(StoredFile logged) {
    Optional<StoredFile> current =
        context
            .storage()
            .find(logged.path())
            .filter(StoredFile.class::isInstance)
            .map(StoredFile.class::cast);
    if (current.isPresent() && KnownFiles.isSameVersion(logged, current.get())) {
      return current;
    }
    String problem =
        "%s was %s after it went into a batch that did not finish."
            .formatted(logged.path(), current.isPresent() ? "changed" : "deleted");
    if (changedFiles == ChangedFiles.FAIL) {
      throw new EsqlfedException(
          problem
              + " Set changed_files=reread to leave it out of that batch, and to deliver any new version in a later one.");
    }
    warnings.accept(new Warning("replayed_file_changed", problem));
    return current.filter(file -> changedFiles == ChangedFiles.IGNORE && file.length() > 0);
  }
}
