package io.esqlfed.console;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Mappings;
import io.esqlfed.spark.DatasetTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "describe",
    description = "Show the columns, files, partitions and warnings of files or a dataset.")
final class DescribeCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "RESOURCE-OR-DATASET",
      description = "A stored dataset's name, or else a file, a folder or a pattern.")
  String subject = "";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A dataset setting, such as error_mode=skip_row.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--mappings", description = "Print the columns as JSON mappings that pin them.")
  boolean asMappings;

  @Option(
      names = "--definition",
      description = "Print the definition as JSON; with --mappings, pinned.")
  boolean asDefinition;

  @Mixin final CatalogOption catalog = new CatalogOption();
  @Mixin final SparkOptions sparkOptions = new SparkOptions();

  private final Shell shell;

  DescribeCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Definitions store = catalog.open(shell, sparkOptions.conf()).store();
    DatasetDefinition definition = definition(store);
    if (asDefinition && !asMappings) {
      shell.println(definition.toJson().toPrettyString());
      return 0;
    }
    SparkSession spark = sparkOptions.start(shell, Map.of());
    ResolvedDataset dataset =
        new DatasetTable(subject, definition, store.storage(definition), spark).resolved();
    if (asMappings) {
      dataset.warnings().forEach(warning -> shell.note("warning: " + warning.message()));
      Mappings pinned = dataset.pin(dataset.columns());
      var json = asDefinition ? definition.withMappings(pinned).toJson() : pinned.toJson();
      shell.println(json.toPrettyString());
    } else {
      new Description(definition, dataset, shell).print();
    }
    return 0;
  }

  /** A dataset may be named as in SQL: orders, fed.orders or fed.lake.orders. */
  private DatasetDefinition definition(Definitions store) {
    String unqualified = subject.replaceFirst("^fed\\.", "");
    Optional<DatasetDefinition> stored =
        store
            .findDataset(subject)
            .or(() -> store.findDataset(unqualified))
            .or(() -> inNamespace(store, unqualified));
    if (stored.isPresent()) {
      return stored.get().changed(settings, Set.of());
    }
    Map<String, String> options = new LinkedHashMap<>(settings);
    options.put("resource", subject);
    return DatasetDefinition.of(options);
  }

  private static Optional<DatasetDefinition> inNamespace(Definitions store, String qualified) {
    String[] parts = qualified.split("\\.", 2);
    return parts.length < 2
        ? Optional.empty()
        : store.findDataset(parts[1]).filter(found -> found.dataSource().equals(parts[0]));
  }
}
