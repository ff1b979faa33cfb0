package io.esqlfed.console;

import static java.util.Objects.requireNonNullElse;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.console.output.Terminal;
import io.esqlfed.indexing.IndexUpdate;
import io.esqlfed.spark.IndexStatements;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "index", description = "Build or update the index of text files or a dataset.")
final class IndexCommand implements Callable<Integer> {
  private static final String DEFAULT_NAME = "default";

  @Mixin final Subject subject = new Subject();

  @Option(
      names = "--columns",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "The columns that get Bloom filters, such as request_id,user.name. Default: those that have them.")
  @Nullable List<String> columns;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The index that --columns or --drop means. Default: " + DEFAULT_NAME + ".")
  String name = DEFAULT_NAME;

  @Option(names = "--drop", description = "Drop the index.")
  boolean drops;

  @Mixin final CatalogOption catalog = new CatalogOption();
  @Mixin final SparkOptions sparkOptions = new SparkOptions();

  private final Shell shell;

  IndexCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Subject.FoundDataset found = subject.findIn(catalog.open(shell, sparkOptions.conf()).store());
    var indexes = new IndexStatements(found.access(sparkOptions.start(shell, Map.of())));
    if (drops) {
      drop(indexes);
      return 0;
    }
    IndexUpdate.UpdateResult result =
        columns == null && !indexes.definitions().isEmpty()
            ? indexes.update()
            : indexes.create(
                name,
                requireNonNullElse(columns, List.<String>of()).stream()
                    .map(String::strip)
                    .map(ColumnPath::parse)
                    .toList());
    shell.println(
        String.format(
            Locale.ROOT,
            "Files indexed: %,d of %,d. Files read: %,d. Chunks with bad data: %,d. Size: %,d bytes.",
            result.indexedFiles(),
            result.files(),
            result.reads(),
            result.badChunks(),
            result.bytes()));
    shell.println("Location: " + Terminal.printable(indexes.location()));
    return 0;
  }

  private void drop(IndexStatements indexes) {
    if (!indexes.drop(name)) {
      Set<String> others = indexes.definitions().keySet();
      throw new EsqlfedException(
          "%s has no index named %s.%s"
              .formatted(
                  subject.name,
                  name,
                  others.isEmpty()
                      ? ""
                      : " Give --name one of " + String.join(", ", others) + "."));
    }
  }
}
