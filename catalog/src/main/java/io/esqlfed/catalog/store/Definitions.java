package io.esqlfed.catalog.store;

import static io.esqlfed.dataset.DatasetDefinition.DEFAULT_DATA_SOURCE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.source.Keyring;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.discovery.Resource;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.setting.UserText;
import io.esqlfed.storage.Location;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.hadoop.HadoopStorage;
import io.esqlfed.storage.local.LocalStorage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Holds the datasets and data sources of one catalog, and the rules that tie them together. It
 * caches nothing. Each change holds the catalog's {@link WriteLock}, so it is safe across threads
 * and processes.
 *
 * <p>A bad name or definition throws a {@link SettingException}, a missing name an {@link
 * UnknownNameException}, a duplicate name a {@link NameTakenException}, and a data source that
 * datasets need an {@link InUseException}. Any other {@link EsqlfedException} means that the store
 * failed.
 */
public final class Definitions {
  private final Configuration hadoop;
  private final Keyring keyring;
  private final WriteLock lock;
  private final Storage storage;
  private final String indexes;
  private final ApiKeyStore apiKeys;
  private final DefinitionStore<DatasetDefinition> datasets;
  private final DefinitionStore<DataSourceDefinition> dataSources;

  /** The location is any Hadoop path. The key file is needed only for encrypted secrets. */
  public Definitions(String location, @Nullable Path keyFile, Configuration hadoop) {
    this(location, keyFile, hadoop, WriteLock.LEASE);
  }

  Definitions(String location, @Nullable Path keyFile, Configuration hadoop, Duration lease) {
    this.hadoop = hadoop;
    this.keyring = new Keyring(keyFile);
    this.storage = HadoopStorage.of(hadoop, (String) null);
    String root = storage.qualify(location).replaceFirst("/$", "");
    this.indexes = root + "/indexes/";
    this.lock = new WriteLock(storage, root + "/", lease);
    this.apiKeys = new ApiKeyStore(storage, root + "/api_keys/", lock);
    this.datasets =
        new DefinitionStore<>(
            "dataset",
            "resource",
            storage,
            root + "/datasets/",
            lock,
            DatasetDefinition::parse,
            DatasetDefinition::toJson,
            List.of(Definitions::keepDottedColumns));
    this.dataSources =
        new DefinitionStore<>(
            "data source",
            "type",
            storage,
            root + "/data_sources/",
            lock,
            DataSourceDefinition::fromStoredJson,
            DataSourceDefinition::toStoredJson,
            List.of());
  }

  /** In version 1 nested data was always flattened. A format that cannot nest needs no setting. */
  private static void keepDottedColumns(ObjectNode dataset) {
    if (DatasetDefinition.parse(dataset)
        .knownFormat()
        .map(format -> format.delimiter == null)
        .orElse(true)) {
      dataset.set("settings", SettingValues.objectIn(dataset).put(Settings.FLATTEN.key(), true));
    }
  }

  /** Blocks other writers until it is closed, so that a change can depend on what was read. */
  public WriteLock lock() {
    return lock.acquire();
  }

  private void locked(Runnable change) {
    try (var unused = lock()) {
      change.run();
    }
  }

  public ApiKeyStore apiKeys() {
    return apiKeys;
  }

  public Inventory<DatasetDefinition> datasets() {
    return datasets.readAll();
  }

  public Optional<DatasetDefinition> findDataset(String name) {
    return datasets.find(name);
  }

  public DatasetDefinition dataset(String name) {
    return datasets.get(name);
  }

  public void createDataset(String name, DatasetDefinition definition) {
    Names.check(datasets.kind(), name);
    locked(() -> datasets.create(name, () -> storable(definition)));
  }

  /** Creates the dataset, or replaces all of it. */
  public void putDataset(String name, DatasetDefinition definition) {
    Names.check(datasets.kind(), name);
    locked(() -> datasets.put(name, unused -> storable(definition)));
  }

  private DatasetDefinition storable(DatasetDefinition definition) {
    requireDataSource(definition.dataSource());
    Resource resource = Resource.parse(definition.resource());
    SettingException.check("resource", resource::checkPatterns);
    if (!definition.dataSource().equals(DEFAULT_DATA_SOURCE)) {
      resource.patterns().forEach(entry -> requireS3OrLocal(definition.dataSource(), entry));
    }
    return definition;
  }

  /** Any other store could be reached only with the cluster's credentials. */
  private static void requireS3OrLocal(String dataSource, String entry) {
    Location location = Location.parse(entry);
    if (!location.isS3() && !Set.of("", "file").contains(location.scheme())) {
      throw new SettingException(
          "The S3 data source '%s' cannot read the resource %s. Use the data source default"
              .formatted(dataSource, UserText.shown(entry)),
          "resource",
          "data_source");
    }
  }

  /** Writes the new file before it deletes the old one, so an interruption leaves both. */
  public void moveDataset(String name, String newName, String newDataSource) {
    try (var unused = lock()) {
      var moved = dataset(name).changed(Map.of("data_source", newDataSource), Set.of());
      if (newName.equals(name)) {
        putDataset(name, moved);
      } else {
        createDataset(newName, moved);
        datasets.delete(name);
      }
    }
  }

  /** Moves a renamed dataset's index. That may take long, so it needs no lock. */
  public void moveIndex(String name, String newName) {
    if (!newName.equals(name)) {
      indexFolder(name).moveTo(indexFolder(newName));
    }
  }

  /** Returns the folder for the index of a stored dataset. */
  public IndexFolder indexFolder(String dataset) {
    return new IndexFolder(storage, indexes + dataset);
  }

  /**
   * Returns the folder for the index of files that no dataset names. No name starts with an
   * underscore.
   */
  public IndexFolder indexFolder(String dataSource, String resource) {
    List<String> patterns =
        Resource.parse(resource).patterns().stream()
            .map(
                pattern ->
                    Location.isLocal(pattern)
                        ? LocalStorage.INSTANCE.qualify(pattern)
                        : StringUtils.removeEnd(pattern, "/"))
            .toList();
    return indexFolder("_" + UUID.nameUUIDFromBytes((dataSource + patterns).getBytes(UTF_8)));
  }

  /** The index goes first, so that an interruption leaves no values of a dataset that is gone. */
  private void deleteDataset(String name) {
    indexFolder(name).deleteAll();
    datasets.delete(name);
  }

  /** Deletes nothing if any name is unknown. Data files are never touched. */
  public void deleteDatasets(Collection<String> names) {
    try (var unused = lock()) {
      names.forEach(datasets::require);
      names.forEach(this::deleteDataset);
    }
  }

  /** Returns the stored data sources, which do not include {@code default}. */
  public Inventory<DataSourceDefinition> dataSources() {
    return dataSources.readAll();
  }

  /** Returns the sorted names of the stored data sources, including unreadable ones. */
  public List<String> dataSourceNames() {
    return dataSources.names();
  }

  /** Returns true also for {@code default}, and for a data source whose file is unreadable. */
  public boolean hasDataSource(String name) {
    return name.equals(DEFAULT_DATA_SOURCE) || dataSources.has(name);
  }

  public Optional<DataSourceDefinition> findDataSource(String name) {
    return dataSources.find(name);
  }

  public DataSourceDefinition dataSource(String name) {
    return dataSources.get(name);
  }

  public void createDataSource(String name, JsonNode definition, Author author) {
    checkDataSourceName(name);
    locked(
        () ->
            dataSources.create(
                name,
                () -> DataSourceDefinition.define(definition, Optional.empty(), keyring, author)));
  }

  /** Creates or replaces it, except for secrets that {@link DataSourceDefinition#define} keeps. */
  public void putDataSource(String name, JsonNode definition, Author author) {
    checkDataSourceName(name);
    locked(
        () ->
            dataSources.put(
                name,
                previous -> DataSourceDefinition.define(definition, previous, keyring, author)));
  }

  /** Replaces a data source with the result of {@code change}, which counts as driver code. */
  public void alterDataSource(String name, Function<DataSourceDefinition, JsonNode> change) {
    refuseDefault(name);
    locked(() -> putDataSource(name, change.apply(dataSource(name)), Author.DRIVER));
  }

  /** Deletes nothing if any name is unknown or in use. */
  public void deleteDataSources(Collection<String> names) {
    try (var unused = lock()) {
      names.forEach(this::requireStoredDataSource);
      Inventory<DatasetDefinition> all = datasets();
      for (String name : names) {
        List<String> dependents = dependents(all, name);
        if (!dependents.isEmpty()) {
          throw new InUseException(name, dependents);
        }
      }
      names.forEach(dataSources::delete);
    }
  }

  /** Deletes the datasets first, so that an interruption leaves none without its data source. */
  public void deleteDataSourceAndDatasets(String name) {
    try (var unused = lock()) {
      requireStoredDataSource(name);
      dependents(datasets(), name).forEach(this::deleteDataset);
      dataSources.delete(name);
    }
  }

  /** Returns a dataset's storage, with the current credentials of its data source. */
  public Storage storage(DatasetDefinition dataset) {
    String name = dataset.dataSource();
    return name.equals(DEFAULT_DATA_SOURCE)
        ? HadoopStorage.of(hadoop, dataset.find(Settings.REGION).orElse(null))
        : storage(dataset, dataSource(name));
  }

  /** Returns a dataset's storage through a data source that need not be stored. */
  public Storage storage(DatasetDefinition dataset, DataSourceDefinition source) {
    return HadoopStorage.of(hadoop, source.accessFor(dataset.dataSource(), dataset, keyring));
  }

  /** Returns what {@link #putDataSource} would store. */
  public DataSourceDefinition draftDataSource(String name, JsonNode definition, Author author) {
    return DataSourceDefinition.define(
        definition, dataSources.findUndamaged(name), keyring, author);
  }

  /** Fails on a newer release's dataset. Listings hide it, so a cascade must not delete it. */
  private static List<String> dependents(Inventory<DatasetDefinition> all, String dataSource) {
    for (UnreadableException dataset : all.unreadable().values()) {
      if (dataset.isNewer() && dataset.mayBeIn(dataSource)) {
        throw dataset.blockingDrop(dataSource);
      }
    }
    return all.readable().entrySet().stream()
        .filter(entry -> entry.getValue().dataSource().equals(dataSource))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Fails on a newer release's data source, because what that can read is unknown here. */
  private void requireDataSource(String name) {
    if (!name.equals(DEFAULT_DATA_SOURCE) && dataSources.findUndamaged(name).isEmpty()) {
      dataSources.require(name);
    }
  }

  private void requireStoredDataSource(String name) {
    refuseDefault(name);
    dataSources.require(name);
  }

  private void checkDataSourceName(String name) {
    refuseDefault(name);
    Names.check(dataSources.kind(), name);
  }

  private static void refuseDefault(String name) {
    if (name.equals(DEFAULT_DATA_SOURCE)) {
      throw new SettingException(
          "The data source 'default' is the cluster's own storage configuration; it cannot be changed or dropped",
          "name");
    }
  }
}
