package io.esqlfed.console;

import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Mappings;
import io.esqlfed.spark.DatasetTable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "describe",
    description = "Show the columns, files, partitions and warnings of files or a dataset.")
final class DescribeCommand implements Callable<Integer> {

  @Mixin final Subject subject = new Subject();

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
    Subject.FoundDataset found = subject.findIn(catalog.open(shell, sparkOptions.conf()).store());
    DatasetDefinition definition = found.definition();
    if (asDefinition && !asMappings) {
      shell.println(definition.toJson().toPrettyString());
      return 0;
    }
    SparkSession spark = sparkOptions.start(shell, Map.of());
    ResolvedDataset dataset = new DatasetTable(subject.name, found.access(spark)).resolved();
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
}
