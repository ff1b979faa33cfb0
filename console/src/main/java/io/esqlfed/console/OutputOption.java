package io.esqlfed.console;

import io.esqlfed.console.output.Output;
import io.esqlfed.console.output.Printer;
import io.esqlfed.console.output.Terminal;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine.Option;

/** Runs statements, and prints their rows in the form that {@code --output} selects. */
final class OutputOption {
  private static final Pattern SMALL_LIMIT = Pattern.compile("(?i)\\bLIMIT\\s+\\d{1,5}[\\s;]*$");

  /** Matches the statements whose result is one cell with many lines of text. */
  private static final Pattern DOCUMENT = Pattern.compile("(?i)EXPLAIN\\b|SHOW\\s+CREATE\\b");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORM",
      description =
          "table (the default), vertical for wide rows, csv, or json with one object a line.")
  Output output = Output.TABLE;

  private boolean hasPrinted;

  Printer printer(Shell shell) {
    return new Printer(output, shell.out());
  }

  /** Stops at the first statement that fails. */
  void runAll(SqlScript script, SparkSession spark, Shell shell) throws IOException {
    for (var next = script.next(); next.isPresent(); next = script.next()) {
      run(next.get(), spark, shell);
    }
  }

  /** Runs a statement and prints its rows, if it is of a kind that has any. */
  void run(String statement, SparkSession spark, Shell shell) throws IOException {
    Dataset<Row> result = spark.sql(statement);
    if (result.schema().isEmpty()) {
      return;
    }
    if (output.isForReading() && hasPrinted) {
      shell.println("");
    }
    hasPrinted = true;
    if (output.isForReading() && DOCUMENT.matcher(statement).lookingAt()) {
      for (String line : result.first().getString(0).strip().lines().toList()) {
        shell.println(Terminal.printable(line));
      }
    } else if (result.isLocal() || SMALL_LIMIT.matcher(statement).find()) {
      // Collecting prints the same as streaming, but lets Spark stop opening files at a LIMIT.
      printer(shell).print(result.schema(), result.collectAsList());
    } else {
      printer(shell).stream(result);
    }
  }
}
