package io.esqlfed.spark;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.plan.DatasetFiles;
import io.esqlfed.schema.Mappings;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Json;
import io.esqlfed.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns the options of {@code format("esqlfed")} into a definition and its storage. */
final class ReaderOptions {
  private static final String CATALOG_PREFIX = "catalog_";

  private final SparkSession session;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, String> catalogOptions = new HashMap<>();
  private final boolean isSessionTable;
  private final PathList paths;
  private final @Nullable String inspect;
  private final @Nullable String dataset;
  private final @Nullable String checkpointLocation;
  private final @Nullable DatasetDefinition stored;

  ReaderOptions(Map<String, String> options, SparkSession session) {
    this.session = session;
    isSessionTable = SessionTable.describes(options);
    Map<String, String> given = isSessionTable ? SessionTable.readerOptions(options) : options;
    given.forEach(
        (key, value) -> {
          String name = key.toLowerCase(Locale.ROOT);
          (name.startsWith(CATALOG_PREFIX) ? catalogOptions : settings).put(name, value);
        });

    paths = takePathsAsResource();
    inspect = settings.remove("inspect");
    dataset = settings.remove("dataset");
    checkpointLocation = settings.remove("checkpoint_location");
    stored = findStored();
  }

  /**
   * Returns the table that the options ask for. The user's schema declares its columns, unless that
   * is empty.
   */
  Table table(StructType userSchema) {
    if (inspect != null && Input.word(inspect).equals(IngestedRows.INSPECTION)) {
      if (checkpointLocation == null) {
        throw new EsqlfedException(
            "inspect=ingested needs checkpoint_location, which is the checkpointLocation of the stream.");
      }
      return IngestedRows.table(SessionSettings.stateStorage(session), checkpointLocation);
    } else if (checkpointLocation != null) {
      throw new EsqlfedException(
          "checkpoint_location is only for inspect=ingested. Give a stream's checkpointLocation to writeStream.");
    }
    addSessionsOptions(userSchema);
    DatasetTable table = table(definition(peekFormat(userSchema)), userSchema);
    return inspect == null ? table : table.inspect(Inspection.parse(inspect));
  }

  /**
   * Spark's readers take two of their options from the session too. A stored or given definition
   * stays as it is.
   */
  private void addSessionsOptions(StructType userSchema) {
    if (stored != null || settings.containsKey("definition")) {
      return;
    }
    if (Input.word(session.conf().get("spark.sql.files.ignoreCorruptFiles")).equals("true")
        && !settings.containsKey(Settings.DAMAGED_FILES.key())) {
      settings.putIfAbsent("ignorecorruptfiles", "true");
    }
    String name = session.conf().get("spark.sql.columnNameOfCorruptRecord");
    if (!name.equals(Settings.PERMISSIVE_COLUMN.defaultValue())
        && List.of(userSchema.fieldNames()).contains(name)) {
      settings.putIfAbsent("columnnameofcorruptrecord", name);
    }
  }

  private DatasetTable table(DatasetDefinition given, StructType userSchema) {
    DatasetDefinition definition = given;
    if (userSchema.fields().length > 0) {
      if (settings.containsKey("mappings")) {
        throw new EsqlfedException("Give either a schema or mappings: each declares the columns.");
      }
      definition = definition.withMappings(Mappings.of(userSchema));
    }
    Storage storage =
        definition.dataSource().equals(DatasetDefinition.DEFAULT_DATA_SOURCE)
            ? SessionSettings.clusterStorage(session, definition)
            : catalog().storage(definition, catalogOptions, session);
    if (paths.paths().size() > 1) {
      definition = definition.changed(Map.of("resource", paths.joined(storage)), Set.of());
    }
    var byFormat =
        userSchema.fields().length > 0
            ? DatasetTable.Opening.BY_FORMAT_AND_SCHEMA
            : DatasetTable.Opening.BY_FORMAT;
    IndexFolder index =
        dataset == null ? null : catalog().indexFolder(dataset, catalogOptions, session);
    return new DatasetTable(
        dataset != null ? dataset : "esqlfed",
        new DatasetAccess(definition, () -> storage, session, index),
        isSessionTable ? DatasetTable.Opening.BY_NAME : byFormat);
  }

  /** Returns the validated definition that the options describe. */
  DatasetDefinition definition() {
    return definition(null);
  }

  private DatasetDefinition definition(@Nullable Format format) {
    return DatasetDefinition.of(stored, settings, format);
  }

  private @Nullable DatasetDefinition findStored() {
    if (dataset != null && settings.containsKey("definition")) {
      throw new EsqlfedException("Give either the option dataset or the option definition.");
    }
    return dataset == null ? null : catalog().dataset(dataset, catalogOptions, session);
  }

  /**
   * Spark's readers ignore each other's options, so some of Spark's names mean nothing until the
   * format is known. If only the files show it, this looks at the first.
   */
  private @Nullable Format peekFormat(StructType userSchema) {
    Map<String, String> neutral = DatasetDefinition.forAnyFormat(settings);
    if (neutral.size() == settings.size()) {
      return null;
    }
    try {
      DatasetDefinition definition = DatasetDefinition.of(stored, neutral, null);
      return definition
          .knownFormat()
          .or(() -> DatasetFiles.peekFormat(table(definition, userSchema).context()))
          .orElse(null);
    } catch (EsqlfedException e) {
      // Loading with all the options reports this, together with their own faults.
      return null;
    }
  }

  /** Spark passes one path as {@code path}, and several as a JSON list in {@code paths}. */
  private PathList takePathsAsResource() {
    List<String> given = new ArrayList<>();
    String path = settings.remove("path");
    if (path != null) {
      given.add(path);
    }
    String several = settings.remove("paths");
    if (several != null) {
      for (JsonNode entry : Json.parse("paths", several)) {
        given.add(entry.asText());
      }
    }
    var list = new PathList(given);
    if (!given.isEmpty() && settings.put("resource", list.joined()) != null) {
      throw new EsqlfedException("Give either a path or the option resource, not both.");
    }
    return list;
  }

  private static StoredDatasets catalog() {
    return ServiceLoader.load(StoredDatasets.class, StoredDatasets.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("This jar lacks the esqlfed catalog."));
  }
}
