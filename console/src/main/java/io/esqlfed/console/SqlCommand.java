package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import io.esqlfed.console.output.Failures;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run SQL statements with the catalog fed.")
final class SqlCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "STATEMENTS",
      description = "Separated by semicolons. Default: standard input.")
  @Nullable String statements;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read the statements from a file.")
  @Nullable Path file;

  @Mixin final CatalogOption catalog = new CatalogOption();
  @Mixin final OutputOption output = new OutputOption();
  @Mixin final SparkOptions sparkOptions = new SparkOptions();

  private final Shell shell;

  SqlCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    try (Reader text = text()) {
      var opened = catalog.create(shell, sparkOptions.conf());
      SparkSession spark = sparkOptions.start(shell, CatalogOption.sparkSettings(opened));
      var script = new SqlScript(text);
      if (statements == null && file == null && shell.interactive()) {
        runInteractively(script, spark);
      } else {
        output.runAll(script, spark, shell);
      }
    } catch (CharacterCodingException e) {
      throw new EsqlfedException("The SQL is not UTF-8 text", e);
    }
    return 0;
  }

  /** Unlike a script, a session at a terminal goes on after a mistake. */
  private void runInteractively(SqlScript script, SparkSession spark) throws IOException {
    shell.note("End each statement with a semicolon. Ctrl-D quits.");
    for (var next = prompt(script); next.isPresent(); next = prompt(script)) {
      try {
        output.run(next.get(), spark, shell);
      } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
        shell.error(Failures.message(e));
      }
    }
  }

  private Optional<String> prompt(SqlScript script) throws IOException {
    shell.err().append("fed> ").flush();
    return script.next();
  }

  private Reader text() throws IOException {
    if (file == null) {
      return statements == null ? shell.in() : new StringReader(statements);
    }
    if (statements != null) {
      throw new EsqlfedException("Give the statements or -f FILE, not both");
    }
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw new EsqlfedException("Cannot read the file " + file);
    }
    return Files.newBufferedReader(file);
  }
}
