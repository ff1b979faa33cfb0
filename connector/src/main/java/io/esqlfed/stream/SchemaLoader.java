package io.esqlfed.stream;

import static java.util.Objects.requireNonNull;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.StateFiles;
import io.esqlfed.format.FileFormat;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.plan.Listers;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.SchemaResolver;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Resolves a dataset's schema for a query, a stream or an inspection.
 *
 * @param location is null unless {@code schema_location} is set
 * @param index serves queries and inspections, but not streams
 */
public record SchemaLoader(
    DatasetContext context,
    Cluster cluster,
    @Nullable SchemaLocation location,
    DatasetIndex index,
    Consumer<Warning> warnings) {
  /**
   * The paths show the partition keys. A folder needs more than one, since some may prove to be
   * uncommitted.
   */
  private static final int PATHS_PER_FOLDER = 8;

  /**
   * Inference for a stream chooses among this many files, so that a huge backlog fits in memory.
   */
  private static final int CANDIDATE_FILES = 50_000;

  /**
   * Infers the schema. A stored one keeps its types, and gains the columns that inference finds.
   */
  public ResolvedDataset forQuery() {
    if (isInferred()) {
      index.listAhead();
    }
    if (location == null) {
      return resolver(context, null).infer(cluster, false, index);
    }
    takeUpNewFields();
    return location.update(
        context, latest -> resolver(context, latest).infer(cluster, false, index));
  }

  /** Resolves whatever state the files are in, and stores nothing. */
  public ResolvedDataset forInspection() {
    SchemaVersion latest = location == null ? null : location.latest(context).orElse(null);
    return resolver(changed(Map.of(Settings.DAMAGED_FILES.key(), "skip")), latest)
        .infer(cluster, true, index);
  }

  /** Infers the schema only if none is stored. There need be no files. */
  public ResolvedDataset forStream() {
    if (location == null) {
      return inferForStream();
    }
    takeUpNewFields();
    return location.update(
        context,
        latest ->
            latest == null
                ? inferForStream()
                : new SchemaResolver(
                        context,
                        DatasetFiles.of(context, latest.format(), List.of()),
                        latest.schema())
                    .restore());
  }

  /** Refuses a stream whose schema would be inferred anew at each start. */
  public void requireStableSchema() {
    if (location == null && isInferred()) {
      throw new EsqlfedException(
          "A stream must have the same types at every start. Set schema_location to a folder in which to keep the inferred schema, or declare the whole schema.");
    }
  }

  boolean isInferred() {
    DatasetDefinition definition = context.definition();
    return definition.mappings().dynamic()
        && definition
            .knownFormat()
            .filter(format -> FileFormat.of(format, context).hasFixedColumns())
            .isEmpty();
  }

  /** Stores a version with every field and key in the files that batches have noted. */
  void takeUpNewFields() {
    SchemaLocation stored = requireNonNull(location);
    stored.takeNotes(
        noted -> {
          List<StoredFile> files = CurrentVersions.of(context, noted);
          try {
            stored.update(context, latest -> inferFromEveryRow(files, latest));
          } catch (EsqlfedException e) {
            if (!context.definition().rescues()) {
              throw e;
            }
            warnings.accept(
                new Warning(
                    "fields_not_added",
                    "New fields stay in rescued_column for now: " + e.getMessage()));
          }
        });
  }

  private ResolvedDataset inferFromEveryRow(
      List<StoredFile> files, @Nullable SchemaVersion latest) {
    Format format =
        DatasetFiles.of(context, latest == null ? null : latest.format(), files).format();
    Map<String, String> thorough =
        new HashMap<>(
            Map.of(
                Settings.DAMAGED_FILES.key(),
                "skip",
                Settings.SCHEMA_RESOLUTION.key(),
                "union_by_name"));
    if (Settings.SCHEMA_SAMPLE_SIZE.formats().contains(format)) {
      thorough.put(Settings.SCHEMA_SAMPLE_SIZE.key(), "all");
    }
    DatasetContext inspecting =
        context.with(
            context
                .definition()
                .changed(thorough, Set.of(Settings.FILE_SORT_BY.key(), Settings.FILE_ORDER.key())));
    return new SchemaResolver(
            inspecting,
            DatasetFiles.of(inspecting, format, files),
            latest == null ? null : latest.schema())
        .infer(cluster, true);
  }

  private ResolvedDataset inferForStream() {
    Predicate<StoredFile> wanted = firstFiles(isInferred() ? CANDIDATE_FILES : 0);
    // Spark has not said yet where the checkpoint is.
    List<StoredFile> files =
        Listers.listForStream(
                context, List.of(), file -> !StateFiles.looksLikeOne(file) && wanted.test(file))
            .files();
    return new SchemaResolver(context, DatasetFiles.of(context, null, files), null)
        .infer(cluster, false);
  }

  /**
   * Takes that many files, and then a few in each folder. A second listing gets the same answers.
   */
  private static Predicate<StoredFile> firstFiles(int count) {
    var taken = new AtomicInteger();
    Map<String, Set<String>> chosen = new ConcurrentHashMap<>();
    return file -> {
      Set<String> names =
          chosen.computeIfAbsent(file.directory(), folder -> ConcurrentHashMap.newKeySet());
      boolean hasRoom = taken.get() < count || names.size() < PATHS_PER_FOLDER;
      if (file.length() > 0 && hasRoom && names.add(file.name())) {
        taken.incrementAndGet();
      }
      return names.contains(file.name());
    };
  }

  private DatasetContext changed(Map<String, String> settings) {
    return context.with(context.definition().changed(settings, Set.of()));
  }

  private static SchemaResolver resolver(DatasetContext context, @Nullable SchemaVersion latest) {
    return latest == null
        ? new SchemaResolver(context, DatasetFiles.discover(context), null)
        : new SchemaResolver(
            context, DatasetFiles.discover(context, latest.format()), latest.schema());
  }
}
