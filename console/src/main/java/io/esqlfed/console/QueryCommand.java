package io.esqlfed.console;

import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.console.table.TableSession;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.index.IndexFolder;
import io.esqlfed.spark.EsqlfedSource;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "query", description = "Run SQL over files, as the table t.")
final class QueryCommand implements Callable<Integer> {
  private static final int FIRST_ROWS = 20;

  @Parameters(
      index = "0",
      paramLabel = "RESOURCE",
      description = "A file, a folder or a pattern. Quote a pattern.")
  String resource = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SQL",
      description = "Default: show the first rows.")
  @Nullable String sql;

  @Mixin final SettingOptions settings = new SettingOptions();
  @Mixin final OutputOption output = new OutputOption();
  @Mixin final CatalogOption catalog = new CatalogOption();
  @Mixin final SparkOptions sparkOptions = new SparkOptions();

  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec command;

  private final Shell shell;

  QueryCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    if (sql != null && new File(sql).exists()) {
      throw new ParameterException(command.commandLine(), Main.unquotedPattern(sql));
    }
    Map<String, String> options = settings.values();
    options.put("path", resource);
    findIndex(options)
        .ifPresent(folder -> options.putIfAbsent(Settings.INDEX_LOCATION.key(), folder.location()));
    SparkSession spark = sparkOptions.start(shell, Map.of());
    Table table = new EsqlfedSource().getTable(new StructType(), new Transform[0], options);
    try (var session = new TableSession(spark, table)) {
      if (sql == null) {
        showFirstRows(session);
      } else {
        output.runAll(new SqlScript(new StringReader(sql)), session.spark(), shell);
      }
    }
    return 0;
  }

  /** Returns the folder in which the command {@code index} has put an index of these files. */
  private Optional<IndexFolder> findIndex(Map<String, String> options) {
    Definitions store = catalog.open(shell, sparkOptions.conf()).store();
    String dataSource = options.getOrDefault("data_source", DatasetDefinition.DEFAULT_DATA_SOURCE);
    return Optional.of(store.indexFolder(dataSource, resource))
        .filter(folder -> !folder.list().definitions().isEmpty());
  }

  private void showFirstRows(TableSession session) throws IOException {
    var table = session.table();
    List<Row> rows = table.takeAsList(FIRST_ROWS + 1);
    output.printer(shell).print(table.schema(), rows.subList(0, Math.min(FIRST_ROWS, rows.size())));
    if (rows.size() > FIRST_ROWS) {
      shell.note("These are the first " + FIRST_ROWS + " rows. For all, add \"SELECT * FROM t\".");
    }
  }
}
