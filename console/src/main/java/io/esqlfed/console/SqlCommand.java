package io.esqlfed.console;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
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
      if (statements == null && file == null && shell.interactive()) {
        try (Prompt prompt = openPrompt()) {
          new SqlSession(shell, spark, output).run(prompt);
        }
      } else {
        output.runAll(new SqlScript(text), spark, shell);
      }
    } catch (CharacterCodingException e) {
      throw new EsqlfedException("The SQL is not UTF-8 text", e);
    }
    return 0;
  }

  /** The launcher brings JLine, and spark-submit may not. */
  private Prompt openPrompt() throws IOException {
    boolean canEdit =
        Shell.processHasTerminal()
            && getClass().getResource("/org/jline/reader/LineReader.class") != null;
    return canEdit
        ? new EditingPrompt(shell.home().resolve(CatalogOption.HOME_FOLDER).resolve("history"))
        : new PlainPrompt(shell);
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
