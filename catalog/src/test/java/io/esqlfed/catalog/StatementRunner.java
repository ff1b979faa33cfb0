package io.esqlfed.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;

/** Runs statements as a Spark application. Like a user's, it uses none of esqlfed's classes. */
public final class StatementRunner {
  private StatementRunner() {}

  /** Writes each statement's rows, or its stack trace, to a numbered file in the first argument. */
  public static void main(String[] arguments) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (int i = 1; i < arguments.length; i++) {
      String outcome;
      try {
        outcome =
            spark.sql(arguments[i]).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .collect(Collectors.joining("\n"));
      } catch (Exception e) {
        outcome = ExceptionUtils.getStackTrace(e);
      }
      Files.writeString(Path.of(arguments[0], "outcome-" + i), outcome);
    }
    spark.stop();
  }

  /** Halts the first executor that sees the fatal row. SQL calls it through {@code reflect}. */
  public static boolean haltOnce(long row, long fatalRow, String marker) throws IOException {
    if (row == fatalRow && Path.of(marker).toFile().createNewFile()) {
      Runtime.getRuntime().halt(1);
    }
    return true;
  }
}
