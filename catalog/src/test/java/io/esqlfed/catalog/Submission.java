package io.esqlfed.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.deploy.SparkSubmit;

/**
 * Runs statements through spark-submit, on a Spark that gets esqlfed only from {@code spark.jars}.
 * Everything that it writes, logs included, is under {@code folder}.
 */
record Submission(
    Path folder, String master, Map<String, String> settings, Map<String, String> environment) {
  private static final Path JAR = Path.of("target/esqlfed.jar").toAbsolutePath();
  private static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();

  /** When this is the first statement, it is used instead of {@code spark.jars}. */
  static final String ADD_JAR = "ADD JAR '" + JAR + "'";

  /** Matches esqlfed's jar and the libraries that the jar must bundle. */
  private static final Predicate<String> OURS =
      Pattern.compile("/(esqlfed|caffeine-|fastdoubleparser-|picocli-)[^/]*\\.jar$").asPredicate();

  private static final String LOGGING =
      """
      rootLogger.level = info
      rootLogger.appenderRef.console.ref = console
      logger.own.name = io.esqlfed
      logger.own.level = trace
      appender.console.type = Console
      appender.console.name = console
      appender.console.layout.type = PatternLayout
      appender.console.layout.pattern = %p %c{1}: %m%n%ex
      """;

  /** Returns each statement's rows, or the stack trace of its failure. */
  List<String> run(String... statements) throws IOException, InterruptedException {
    Path home = sparkHome();
    Map<String, String> conf = new HashMap<>(settings);
    if (!statements[0].equals(ADD_JAR)) {
      conf.put("spark.jars", JAR.toString());
    }
    conf.put("spark.ui.enabled", "false");
    conf.put("spark.driver.host", "127.0.0.1");
    conf.put("spark.sql.warehouse.dir", folder.resolve("warehouse").toString());
    conf.put("spark.executor.extraClassPath", TEST_CLASSES.toString());
    conf.put("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1");

    List<String> arguments = new ArrayList<>();
    arguments.add(
        "-Dlog4j2.configurationFile="
            + Files.writeString(folder.resolve("log4j2.properties"), LOGGING));
    arguments.addAll(List.of(SparkSubmit.class.getName(), "--master", master));
    conf.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
    arguments.addAll(
        List.of("--class", StatementRunner.class.getName(), "spark-internal", folder.toString()));
    arguments.addAll(List.of(statements));

    Map<String, String> variables = new HashMap<>(environment);
    variables.put("SPARK_HOME", home.toString());
    variables.put(
        "SPARK_SCALA_VERSION", scala.util.Properties.versionNumberString().substring(0, 4));
    try (var driver =
        new ChildJvm(
            List.of(home + "/jars/*", TEST_CLASSES.toString()),
            arguments,
            variables,
            folder.resolve("driver.log"))) {
      driver.awaitSuccess();
    }
    List<String> outcomes = new ArrayList<>();
    for (int i = 1; i <= statements.length; i++) {
      outcomes.add(Files.readString(folder.resolve("outcome-" + i)));
    }
    return outcomes;
  }

  /** Builds the parts of a Spark distribution that Spark's launcher looks for. */
  private Path sparkHome() throws IOException {
    Path home = folder.resolve("spark");
    Path jars = Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    List<String> libraries =
        ChildJvm.ownClasspath().stream()
            .filter(entry -> entry.endsWith(".jar"))
            .filter(OURS.negate())
            .toList();
    for (int i = 0; i < libraries.size(); i++) {
      // The names are numbered, because two groups may publish jars with the same name.
      Path library = Path.of(libraries.get(i));
      Files.createSymbolicLink(jars.resolve(i + "-" + library.getFileName()), library);
    }
    return home;
  }
}
