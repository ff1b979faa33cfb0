package io.esqlfed.console;

import io.esqlfed.console.output.Failures;
import java.io.IOException;
import java.io.StringReader;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Runs what a person types. A mistake or Ctrl-C ends only the statements that were entered
 * together.
 */
final class SqlSession {
  private final Shell shell;
  private final SparkSession spark;
  private final OutputOption output;
  private final String jobs = "sql-" + UUID.randomUUID();

  /** This is the thread that runs a statement, or null at the prompt. */
  private @Nullable Thread running;

  private boolean isCancelled;

  SqlSession(Shell shell, SparkSession spark, OutputOption output) {
    this.shell = shell;
    this.spark = spark;
    this.output = output;
  }

  void run(Prompt prompt) throws IOException {
    shell.note("End each statement with a semicolon. Ctrl-C cancels one, and Ctrl-D quits.");
    prompt.onInterrupt(this::cancel);
    spark.sparkContext().setJobGroup(jobs, "esqlfed sql", true);
    try {
      for (var text = prompt.read();
          text.isPresent() && !Prompt.isExit(text.get());
          text = prompt.read()) {
        var script = new SqlScript(new StringReader(text.get()));
        Optional<String> statement = script.next();
        while (statement.isPresent() && runToItsEnd(statement.get())) {
          statement = script.next();
        }
        if (statement.isPresent() && script.next().isPresent()) {
          shell.note("The statements after it were not run.");
        }
      }
    } finally {
      spark.sparkContext().clearJobGroup();
    }
  }

  /** Returns false if the statement failed or was cancelled. */
  private boolean runToItsEnd(String statement) {
    start();
    Throwable failure = null;
    try {
      output.run(statement, spark, shell);
    } catch (Exception | OutOfMemoryError e) {
      // Spark throws checked exceptions that it does not declare.
      failure = e;
    }
    boolean wasCancelled = finish();
    if (failure != null && wasCancelled) {
      shell.note("Cancelled.");
    } else if (failure != null) {
      shell.error(Failures.message(failure));
    }
    return failure == null && !wasCancelled;
  }

  private synchronized void start() {
    running = Thread.currentThread();
    isCancelled = false;
  }

  /** A job that began just as the statement was cancelled is stopped here. */
  private synchronized boolean finish() {
    running = null;
    if (isCancelled) {
      boolean unused = Thread.interrupted();
      spark.sparkContext().cancelJobGroup(jobs);
    }
    return isCancelled;
  }

  /** Planning and printing run on the thread itself, and the rest in Spark's jobs. */
  private synchronized void cancel() {
    if (running != null) {
      isCancelled = true;
      spark.sparkContext().cancelJobGroup(jobs);
      running.interrupt();
    }
  }
}
