package io.esqlfed.console;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.spark.DatasetAccess;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Takes the argument that names a stored dataset or files, with settings that apply to it. */
final class Subject {
  /** Holds a definition, and the catalog's folder for its index. */
  record FoundDataset(DatasetDefinition definition, IndexFolder indexFolder, Definitions store) {
    DatasetAccess access(SparkSession spark) {
      return new DatasetAccess(definition, () -> store.storage(definition), spark, indexFolder);
    }
  }

  @Parameters(
      paramLabel = "RESOURCE-OR-DATASET",
      description = "A stored dataset's name, or else a file, a folder or a pattern.")
  String name = "";

  @Mixin final SettingOptions settings = new SettingOptions();

  /** A dataset may be named as in SQL: orders, fed.orders or fed.lake.orders. */
  FoundDataset findIn(Definitions store) {
    String unqualified = name.replaceFirst("^fed\\.", "");
    return stored(store, name)
        .or(() -> stored(store, unqualified))
        .or(() -> inNamespace(store, unqualified))
        .orElseGet(() -> resource(store));
  }

  private Optional<FoundDataset> stored(Definitions store, String dataset) {
    return store
        .findDataset(dataset)
        .map(
            found ->
                new FoundDataset(
                    found.changed(settings.values(), Set.of()), store.indexFolder(dataset), store));
  }

  private Optional<FoundDataset> inNamespace(Definitions store, String qualified) {
    String[] parts = qualified.split("\\.", 2);
    return parts.length < 2
        ? Optional.empty()
        : stored(store, parts[1]).filter(found -> found.definition().dataSource().equals(parts[0]));
  }

  private FoundDataset resource(Definitions store) {
    Map<String, String> options = settings.values();
    options.put("resource", name);
    DatasetDefinition definition = DatasetDefinition.of(options);
    return new FoundDataset(definition, store.indexFolder(definition.dataSource(), name), store);
  }
}
