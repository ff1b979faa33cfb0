package io.esqlfed.stream;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.DataErrors;
import io.esqlfed.partition.Partitioning;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.SchemaResolver;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds the schema of one run of a stream, and notes the fields and keys that the next run will
 * have too.
 */
public final class StreamSchema {
  /** Beyond this many names, the same field may be noted again. */
  private static final int MAX_REMEMBERED = 100_000;

  private final SchemaLoader loader;
  private final DatasetContext context;
  private final ResolvedDataset loaded;
  private final Set<Object> noted = new HashSet<>();
  private @Nullable Format format;
  private @Nullable List<StoredFile> notedBatch;

  public StreamSchema(SchemaLoader loader, ResolvedDataset loaded) {
    loader.requireStableSchema();
    this.loader = loader;
    this.loaded = loaded;
    this.context = loaded.context();
    this.format = loaded.files().knownFormat().orElse(null);
  }

  /** Returns whether a field that the schema lacks becomes a column at the next start. */
  public boolean takesNewFields() {
    return loader.isInferred();
  }

  /** Describes the scan of a batch, or fails if the paths of its files do not fit the schema. */
  public ScanSpec specFor(List<StoredFile> batch) {
    DatasetFiles files = DatasetFiles.of(context, format, batch);
    format = files.knownFormat().orElse(null);
    ResolvedDataset dataset = new SchemaResolver(context, files, loaded.storedSchema()).restore();
    if (!Set.of(dataset.schema().fields()).containsAll(List.of(loaded.schema().fields()))) {
      throw new EsqlfedException(
          "The stream started before any file showed its format. Restart it, or set format.");
    }
    checkKeys(dataset, batch);
    dataset.partitions().prune(batch, Predicate.all());
    return dataset.scanSpec(loaded.schema(), Predicate.all(), Long.MAX_VALUE);
  }

  /**
   * Notes the batch, unless it or the field has been noted already. The field is any value that
   * identifies one.
   */
  public synchronized void noteNewField(Object field, List<StoredFile> batch) {
    if (noted.size() == MAX_REMEMBERED) {
      noted.clear();
    }
    SchemaLocation location = loader.location();
    if (location != null && !noted.contains(field) && !batch.equals(notedBatch)) {
      location.addNote(batch);
      notedBatch = batch;
    }
    noted.add(field);
  }

  /**
   * Stores the fields of any noted batch. It must be called between batches, since it may run a
   * job.
   */
  public void storeNewFields() {
    synchronized (this) {
      if (notedBatch == null) {
        return;
      }
      notedBatch = null;
    }
    loader.takeUpNewFields();
  }

  private void checkKeys(ResolvedDataset dataset, List<StoredFile> batch) {
    NameMatching names = context.names();
    Set<String> known =
        dataset.storedSchema().keys().byKey().keySet().stream()
            .map(names::key)
            .collect(Collectors.toSet());
    Partitioning partitioning = context.definition().partitioning();
    Set<String> folders = new HashSet<>();
    for (StoredFile file : batch) {
      for (String key :
          folders.add(file.directory()) ? partitioning.keysOf(file).keySet() : Set.<String>of()) {
        if (!known.contains(names.key(key))) {
          noteNewField(key, batch);
          if (!context.definition().rescues()) {
            throw new EsqlfedException(
                "%s: the partition key %s is new. %s"
                    .formatted(file.path(), key, DataErrors.RESTART));
          }
        }
      }
    }
  }
}
