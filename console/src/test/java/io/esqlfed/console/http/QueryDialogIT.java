package io.esqlfed.console.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.esqlfed.console.CommandResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the lines that the Query dialog shows in a real PySpark. */
@Tag("slow")
class QueryDialogIT extends PageFixture {
  private static final String SCRIPT =
      """
      import sys
      from pyspark.sql import SparkSession

      jar, sql, python, settings, python_alone = sys.argv[1:]
      spark = SparkSession.builder.master("local[1]").config("spark.driver.extraClassPath", jar).config("spark.ui.enabled", False).getOrCreate()
      exec(python_alone)
      print(df.first().id)
      for line in settings.splitlines():
          spark.conf.set(*line.split(None, 1))
      exec(python)
      print(df.first().id)
      print(spark.sql(sql).first().id)
      """;

  @Test
  void everySnippetReadsTheDataset() throws Exception {
    boolean hasPySpark = run(List.of("python3", "-c", "import pyspark")).status() == 0;
    assumeTrue(
        hasPySpark || "true".equals(System.getenv("CI")),
        "This test needs a python3 with PySpark on the PATH");
    server.expect(
        200,
        "PUT",
        "/_query/dataset/shop-orders",
        "{'resource': '%s'}".formatted(spark.write("my data/a.csv", "id\n7\n")));
    open();
    browser.click("[aria-label='Query shop-orders']");
    browser.expectWithin("dialog", "PySpark");

    List<String> command =
        new ArrayList<>(
            List.of(
                "python3",
                "-c",
                SCRIPT,
                Path.of("target/esqlfed.jar").toAbsolutePath().toString()));
    command.addAll(browser.texts("dialog pre"));

    assertThat(run(command).results()).isEqualTo("7\n7\n7\n");
  }

  private CommandResult run(List<String> command) throws Exception {
    return CommandResult.of(
        new ProcessBuilder(command).directory(spark.folder().toFile()), spark.folder());
  }
}
