package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.S3Server;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Tests the launcher in a fresh copy of the project, run from another folder through a link. */
@Tag("slow")
class LauncherIT {
  private static final String ORDERS = Path.of("examples/data/orders").toAbsolutePath().toString();
  private static final String COUNT = "SELECT count(*) AS n FROM t";

  @TempDir static Path root;
  private static Path project;
  private static Path elsewhere;
  private static CommandResult first;

  @BeforeAll
  static void copyAndRunOnce() throws Exception {
    project = root.resolve("fresh copy");
    for (String folder : List.of(".mvn", "connector", "catalog", "console")) {
      FileUtils.copyDirectory(new File(folder), project.resolve(folder).toFile());
    }
    for (String file : List.of("pom.xml", "esqlfed")) {
      Files.copy(Path.of(file), project.resolve(file));
    }
    elsewhere = Files.createDirectory(root.resolve("else where"));
    Files.createSymbolicLink(elsewhere.resolve("esqlfed"), project.resolve("esqlfed"));
    Files.writeString(elsewhere.resolve("café 1.csv"), "name\nzoë\n");
    first = run(launcher("query", "café 1.csv"));
  }

  private static ProcessBuilder launcher(String... args) {
    var launcher =
        new ProcessBuilder(Stream.concat(Stream.of("./esqlfed"), Stream.of(args)).toList());
    launcher.environment().put("LC_ALL", "C");
    return launcher.directory(elsewhere.toFile());
  }

  private static CommandResult run(ProcessBuilder program) throws Exception {
    return CommandResult.of(program, root);
  }

  @Test
  void theFirstRunBuildsWithoutTestsAndFetchesOnlySpark() {
    assertThat(first.results()).isEqualTo("name\n----\nzoë\n");
    assertThat(first.err()).contains("building", "fetching Spark").doesNotContain("S3");
    assertThat(project.resolve("target/test-classes")).doesNotExist();
    assertThat(project.resolve("target/launcher/spark.jsa")).isNotEmptyFile();
  }

  @Test
  void aLaterRunPrintsOnlyResultsAndWarningsAndLeavesNothingBehind() throws Exception {
    Path data = Files.createDirectory(root.resolve("data"));
    Files.writeString(data.resolve("a.csv"), "n\n1\n");
    Files.writeString(data.resolve("_notes"), "done");

    CommandResult run = run(launcher("query", data.toString(), COUNT, "-o", "json"));

    assertThat(run.results()).isEqualTo("{\"n\":1}\n");
    assertThat(run.err()).hasLineCount(1).startsWith("warning: ").contains("_notes");
    assertThat(elsewhere.toFile().list()).containsExactlyInAnyOrder("esqlfed", "café 1.csv");
  }

  @Test
  void aNewerSourceRebuildsTheJarAndAMistakeFails() throws Exception {
    Files.setLastModifiedTime(
        project.resolve("console/src/main/java"), FileTime.from(Instant.now()));

    CommandResult run = run(launcher("query", "missing.csv"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(2).contains("building", "error: ", "missing.csv");
  }

  @Test
  void aClosedPipeEndsAnEndlessResultQuietly() throws Exception {
    String pipeline =
        "./esqlfed query 'café 1.csv' 'SELECT id FROM range(0, 1000000000000, 1, 1000000)' -o csv | head -n 2";

    CommandResult run = run(launcher().command("bash", "-c", pipeline));

    assertThat(run.results()).isEqualTo("id\n0\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void theVersionIsThatOfTheJar() throws Exception {
    assertThat(run(launcher("--version")).results()).matches("esqlfed \\d+\\.\\d+\\S*\n");
  }

  @Test
  void runningOutOfMemoryIsSaidInOneLine() throws Exception {
    ProcessBuilder query =
        launcher("query", "café 1.csv", "SELECT length(repeat(name, 400000000)) FROM t");
    query.environment().put("ESQLFED_JAVA_OPTS", "-Xmx600m");

    CommandResult run = run(query);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("Out of memory", "ESQLFED_JAVA_OPTS");
  }

  @Test
  void theEventLogHoldsNoAccessKey() throws Exception {
    Path logs = Files.createDirectory(root.resolve("events"));

    run(launcher(
            "query",
            "café 1.csv",
            "--conf=spark.eventLog.enabled=true",
            "--conf=spark.eventLog.dir=" + logs,
            "--conf=spark.eventLog.compress=false",
            "--conf=spark.eventLog.rolling.enabled=false",
            "--conf=spark.lake.access_key=AKIAEXAMPLE"))
        .results();

    assertThat(logs.toFile().listFiles((folder, name) -> !name.startsWith("."))[0])
        .content()
        .contains("spark.lake.access_key")
        .doesNotContain("AKIAEXAMPLE");
  }

  @Test
  @Timeout(180)
  void atATerminalSqlEditsLinesKeepsAHistoryAndOutlivesCtrlC() throws Exception {
    Path home = Files.createDirectory(root.resolve("home"));
    try (var terminal = new PseudoTerminal(launcher(), "./esqlfed sql -o csv", home)) {
      terminal.answer("fed> ", "SELECT 40 +\r");
      terminal.answer("...> ", "2\tAS\tn;\r");
      terminal.await("42");
      terminal.answer(
          "fed> ", "SELECT 1 AS started; SELECT max(hash(id)) FROM range(1000000000000000);\r");
      terminal.await("started\r\n1\r\n");
      terminal.interruptUntil("Cancelled.");
      // Ctrl-A goes to the line's start.
      terminal.answer("fed> ", "6 * 9;\u0001SELECT \r");
      terminal.await("54");
      terminal.answer("fed> ", "SELECT\r");
      terminal.answer("...> ", "\u0004");

      assertThat(terminal.exitStatus()).isZero();
    }
    assertThat(home.resolve(".esqlfed/history")).content().contains("SELECT 6 * 9;");
  }

  @Test
  void s3IsReadOverTlsWithLibrariesFetchedOnFirstNeed() throws Exception {
    Files.deleteIfExists(project.resolve("target/launcher/s3.classpath"));
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket();
    s3.upload(bucket, "orders/", Path.of(ORDERS));
    try (var tls = new TlsFront(URI.create(s3.endpoint()).getPort(), root)) {
      Map<String, String> settings = new HashMap<>(s3.hadoopSettings());
      settings.put("fs.s3a.endpoint", tls.endpoint());
      ProcessBuilder query = launcher("query", "s3://" + bucket + "/orders/", COUNT, "-o", "csv");
      List<String> command = new ArrayList<>(query.command());
      settings.forEach((key, value) -> command.add("--conf=spark.hadoop." + key + "=" + value));
      query.command(command).environment().put("ESQLFED_JAVA_OPTS", tls.javaOptions());

      CommandResult run = run(query);

      assertThat(run.results()).isEqualTo("n\n1200\n");
      assertThat(run.err()).contains("fetching the S3 libraries");
    }
  }

  @Test
  void masterRunsOnSeparateExecutorsThatAreSentTheJar() throws Exception {
    ProcessBuilder query =
        launcher("query", ORDERS, COUNT, "-o", "csv", "--master", "local-cluster[1,1,1024]");
    query.environment().put("SPARK_HOME", sparkHome().toString());
    query.environment().put("SPARK_SCALA_VERSION", "2.13");

    assertThat(run(query).results()).isEqualTo("n\n1200\n");
  }

  @Test
  void sparkSubmitRunsTheSameCommands() throws Exception {
    var submit =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
            "-cp",
            sparkHome() + "/jars/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local[1]",
            project.resolve("target/esqlfed.jar").toString(),
            "query",
            ORDERS,
            COUNT,
            "-o",
            "csv");

    assertThat(run(submit.directory(root.toFile())).results()).isEqualTo("n\n1200\n");
  }

  /** Lays out the launcher's Spark jars as a distribution. */
  private static Path sparkHome() throws IOException {
    Path home = Files.createTempDirectory(root, "spark");
    Path jars = Files.createDirectory(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    for (String jar :
        Files.readString(project.resolve("target/launcher/spark.classpath")).split(":", -1)) {
      Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
    return home;
  }
}
