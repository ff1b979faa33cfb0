package io.esqlfed.spark;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.dataset.Settings;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.storage.Storage;
import io.esqlfed.stream.SchemaLoader;
import io.esqlfed.stream.SchemaLocation;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Reaches a dataset's files, its stored schema and its index from one Spark session. */
public final class DatasetAccess {
  private final DatasetDefinition definition;
  private final Supplier<Storage> storage;
  private final SparkSession session;
  private final @Nullable IndexFolder catalogsFolder;
  private final RebaseModes rebaseModes;
  private final ZoneId zone;
  private @Nullable DatasetContext context;

  /**
   * Touches nothing until it is used.
   *
   * @param catalogsFolder keeps the index unless {@code index_location} is set, and is null outside
   *     a catalog
   */
  public DatasetAccess(
      DatasetDefinition definition,
      Supplier<Storage> storage,
      SparkSession session,
      @Nullable IndexFolder catalogsFolder) {
    this.definition = definition;
    this.storage = storage;
    this.session = session;
    this.catalogsFolder = catalogsFolder;
    this.rebaseModes = SessionSettings.rebaseModes(session);
    this.zone = SessionSettings.timeZone(session);
  }

  DatasetDefinition definition() {
    return definition;
  }

  SparkSession session() {
    return session;
  }

  /** Returns the settings that were taken from the session at the start, and that change values. */
  List<Object> calendarAndZone() {
    return List.of(rebaseModes, zone);
  }

  synchronized DatasetContext context() {
    if (context == null) {
      context =
          new DatasetContext(
              definition,
              storage.get(),
              SessionSettings.limits(session),
              SessionSettings.nameMatching(session),
              rebaseModes,
              zone);
    }
    return context;
  }

  SparkCluster cluster() {
    return new SparkCluster(session.sparkContext());
  }

  SchemaLoader loader(DatasetContext of, DatasetIndex index) {
    SchemaLocation location =
        of.definition()
            .find(Settings.SCHEMA_LOCATION)
            .map(folder -> new SchemaLocation(SessionSettings.stateStorage(session), folder))
            .orElse(null);
    return new SchemaLoader(of, cluster(), location, index, this::warn);
  }

  Optional<IndexFolder> indexFolder() {
    return definition
        .find(Settings.INDEX_LOCATION)
        .map(folder -> new IndexFolder(SessionSettings.stateStorage(session), folder))
        .or(() -> Optional.ofNullable(catalogsFolder));
  }

  /** Returns a new look at the index, for queries. */
  DatasetIndex index() {
    return definition.get(Settings.USE_INDEX) ? storedIndex() : DatasetIndex.NONE;
  }

  /** Returns a new look at the index, whether or not queries use it. */
  DatasetIndex storedIndex() {
    return indexFolder()
        .filter(
            folder ->
                definition.knownFormat().map(Settings.USE_INDEX.formats()::contains).orElse(true))
        .map(folder -> new DatasetIndex(indexAccess(folder, false)))
        .orElse(DatasetIndex.NONE);
  }

  DatasetIndex.IndexAccess indexAccess(IndexFolder folder, boolean isUpdating) {
    return new DatasetIndex.IndexAccess(folder, context(), cluster(), this::warn, isUpdating);
  }

  private void warn(Warning warning) {
    WarningLog.logPlanning(session.sparkContext(), List.of(warning));
  }
}
