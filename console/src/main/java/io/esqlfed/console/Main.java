package io.esqlfed.console;

import io.esqlfed.console.output.Failures;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

@Command(
    name = "esqlfed",
    description = "Queries CSV, TSV, NDJSON and Parquet files with Spark SQL.",
    versionProvider = Main.JarVersion.class,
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
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--stack-trace",
      scope = ScopeType.INHERIT,
      description = "Show where a failure arose.")
  boolean stackTrace;

  static final class JarVersion implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"esqlfed " + Main.class.getPackage().getImplementationVersion()};
    }
  }

  private final Shell shell;

  private Main(Shell shell) {
    this.shell = shell;
  }

  public static void main(String[] args) {
    // Before any class asks for a logger. Under spark-submit, logging is set up already.
    System.getProperties()
        .putIfAbsent("log4j2.configurationFile", "classpath:io/esqlfed/console/log4j2.properties");
    Shell shell = Shell.ofThisProcess();
    // After this error on one of Spark's threads, a query could wait for ever.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (failure instanceof OutOfMemoryError) {
            shell.error(Failures.message(failure));
            Runtime.getRuntime().halt(FAILED);
          }
          failure.printStackTrace(shell.err());
        });
    System.exit(run(shell, args));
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
        .addSubcommand(new KeysCommand(shell))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setOut(new PrintWriter(shell.out(), true))
        .setErr(shell.err())
        .setParameterExceptionHandler(main::misused)
        .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(failure))
        .execute(args);
  }

  private int misused(ParameterException error, String[] args) {
    CommandLine command = error.getCommandLine();
    if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(shell.err());
    } else {
      String name = command.getCommandSpec().qualifiedName();
      shell.error(reason(error, args) + "\nSee " + name + " --help");
    }
    return MISUSED;
  }

  /**
   * Of the files that a shell put in place of a pattern, all but the first stand where no path may.
   */
  private static String reason(ParameterException error, String[] args) {
    boolean hasSurplus =
        error instanceof CommandLine.UnmatchedArgumentException unmatched
            && !unmatched.isUnknownOption();
    if (hasSurplus
        && Set.of("query", "describe", "index").contains(error.getCommandLine().getCommandName())) {
      for (int i = 1; i < args.length; i++) {
        if (new File(args[i - 1]).exists() && new File(args[i]).exists()) {
          return unquotedPattern(args[i]);
        }
      }
    }
    return String.valueOf(error.getMessage());
  }

  static String unquotedPattern(String file) {
    return "%s is a second path. If the shell expanded a pattern, put it in quotes, as in 'logs/*.csv'. Join several paths with commas"
        .formatted(file);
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
