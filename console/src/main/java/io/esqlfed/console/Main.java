package io.esqlfed.console;

import io.esqlfed.console.output.Failures;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

@Command(
    name = "esqlfed",
    description = "Queries CSV, TSV, NDJSON and Parquet files with Spark SQL.",
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final int FAILED = 1;
  private static final int MISUSED = 2;

  /** A shell reports this status for a program that wrote to a closed pipe. */
  private static final int PIPE_CLOSED = 141;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Show where a failure arose.")
  boolean stackTrace;

  private final Shell shell;

  private Main(Shell shell) {
    this.shell = shell;
  }

  public static void main(String[] args) {
    // Before any class asks for a logger. Under spark-submit, logging is set up already.
    System.getProperties()
        .putIfAbsent("log4j2.configurationFile", "classpath:io/esqlfed/console/log4j2.properties");
    System.exit(run(Shell.ofThisProcess(), args));
  }

  /** Runs one command, and returns its exit status. */
  static int run(Shell shell, String... args) {
    var main = new Main(shell);
    return new CommandLine(main)
        .addSubcommand(new QueryCommand(shell))
        .addSubcommand(new DescribeCommand(shell))
        .addSubcommand(new IndexCommand(shell))
        .addSubcommand(new SqlCommand(shell))
        .addSubcommand(new ServeCommand(shell))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setOut(new PrintWriter(shell.out(), true))
        .setErr(shell.err())
        .setParameterExceptionHandler((error, unused) -> main.misused(error))
        .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(failure))
        .execute(args);
  }

  private int misused(ParameterException error) {
    CommandLine command = error.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(shell.err());
    } else {
      String name = command.getCommandSpec().qualifiedName();
      shell.error(error.getMessage() + "\nSee " + name + " --help");
    }
    return MISUSED;
  }

  private int failed(Exception failure) {
    if (failure instanceof IOException && "Broken pipe".equals(failure.getMessage())) {
      return PIPE_CLOSED;
    }
    if (stackTrace) {
      failure.printStackTrace(shell.err());
    }
    shell.error(Failures.message(failure));
    return FAILED;
  }
}
