package io.esqlfed.stream;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.ChangedFiles;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Settings;
import io.esqlfed.plan.Listers;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  private final DatasetContext context;
  private final ChangedFiles changedFiles;
  private final Checkpoint checkpoint;
  private final FileLog log;
  private final KnownFiles known = new KnownFiles();
  private final Amendments amendments = new Amendments();
  private final Consumer<Warning> warnings;

  private Backlog backlog = new Backlog(List.of());
  private boolean hasListed;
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
    log.forEach(this::remember);
  }

  /**
   * Returns the offset before the first batch. Only a stream's very first start fixes which files
   * it passes over.
   */
  public long initialOffset() {
    if (log.size() == 0) {
      boolean includesExisting = context.definition().get(Settings.INCLUDE_EXISTING_FILES);
      remember(log.append(null, includesExisting ? List.of() : list(file -> true)));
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
    List<StoredFile> batch = nextBatch(limit);
    if (batch.isEmpty()) {
      return start;
    }
    check.accept(batch);
    lastWritten = log.append(checkpoint.nextBatch(), batch);
    remember(lastWritten);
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
    return log.between(start, end).stream().flatMap(entry -> replay(entry).stream()).toList();
  }

  private void remember(LogEntry entry) {
    known.add(entry);
    amendments.add(entry);
  }

  private List<StoredFile> nextBatch(Backlog.BatchLimit limit) {
    if (!hasListed || !(isBacklogFinal || backlog.fills(limit))) {
      backlog = new Backlog(undelivered());
      hasListed = true;
      return backlog.take(limit);
    }
    // Files may have been replaced or deleted while they waited.
    List<StoredFile> batch = List.of();
    while (batch.isEmpty() && backlog.files() > 0) {
      batch = CurrentVersions.of(context, backlog.take(limit));
    }
    return batch;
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
   * Returns the files that a batch reads when it runs again, and logs how they differ from its
   * entry.
   */
  private List<StoredFile> replay(LogEntry entry) {
    List<StoredFile> logged = amendments.filesOf(entry);
    Map<String, StoredFile> current = new HashMap<>();
    CurrentVersions.of(context, logged).forEach(file -> current.put(file.path(), file));
    List<StoredFile> read = new ArrayList<>();
    List<LogEntry.Amendment> changes = new ArrayList<>();
    for (StoredFile file : logged) {
      StoredFile version = current.get(file.path());
      if (version == null || !KnownFiles.isSameVersion(file, version)) {
        reportChangeInReplay(file, version == null ? "deleted" : "changed");
        // The sink may have this batch already and discard it, so only a later one is sure to
        // deliver a new version.
        version = changedFiles == ChangedFiles.IGNORE ? version : null;
        changes.add(new LogEntry.Amendment(entry.number(), file, version));
      }
      if (version != null) {
        read.add(version);
      }
    }
    if (!changes.isEmpty()) {
      remember(log.amend(changes));
    }
    return read;
  }

  private void reportChangeInReplay(StoredFile file, String change) {
    String problem =
        "%s was %s after it went into a batch that did not finish.".formatted(file.path(), change);
    if (changedFiles == ChangedFiles.FAIL) {
      throw new EsqlfedException(
          problem
              + " Set changed_files=reread to leave it out of that batch, and to deliver it in a later one if it is there.");
    }
    warnings.accept(new Warning("replayed_file_changed", problem));
  }
}
