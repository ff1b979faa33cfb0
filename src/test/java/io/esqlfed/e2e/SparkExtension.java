package io.esqlfed.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.esqlfed.EsqlfedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test an empty folder and a session of its own, on one local Spark that all share.
 *
 * <pre>{@code
 * @RegisterExtension final SparkExtension spark = new SparkExtension();
 * }</pre>
 */
public final class SparkExtension implements BeforeEachCallback, AfterEachCallback {
  private SparkSession session;
  private Path folder;

  /** Holds the Spark that starts with the first test that needs it, and stops with the JVM. */
  private static final class Shared {
    static final SparkSession SPARK =
        SparkSession.builder()
            // Spark gets two cores, and two attempts at each task.
            .master("local[2,2]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", "true")
            .config("spark.sql.warehouse.dir", Path.of("target/warehouse").toUri().toString())
            .getOrCreate();
  }

  /** Creates a session and makes it active, for tests that cannot register an extension. */
  public static SparkSession newSession() {
    SparkSession session = Shared.SPARK.newSession();
    SparkSession.setActiveSession(session);
    return session;
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    session = newSession();
    folder = Files.createTempDirectory("esqlfed");
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** Returns this test's session, whose settings, views and catalogs end with the test. */
  public SparkSession session() {
    return session;
  }

  public Path folder() {
    return folder;
  }

  /** Resolves a name or a pattern against this test's folder. */
  public String path(String relative) {
    return folder + "/" + relative;
  }

  /** Writes a file in this test's folder, with the folders that lead to it. */
  public Path write(String relative, String text) {
    return write(relative, text.getBytes(UTF_8));
  }

  public Path write(String relative, byte[] bytes) {
    Path file = folder.resolve(relative);
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a reader with these options, given as alternating names and values. */
  public DataFrameReader reader(String... options) {
    DataFrameReader reader = session.read().format("esqlfed");
    for (int i = 0; i < options.length; i += 2) {
      reader = reader.option(options[i], options[i + 1]);
    }
    return reader;
  }

  /** Loads a pattern in this test's folder, and makes it the view {@code t} too. */
  public Dataset<Row> load(String relative, String... options) {
    Dataset<Row> data = reader(options).load(path(relative));
    data.createOrReplaceTempView("t");
    return data;
  }

  public Dataset<Row> sql(String query) {
    return session.sql(query);
  }

  /** Returns a query's rows, as {@link #rows(Dataset)} gives them. */
  public List<String> rows(String query) {
    return rows(sql(query));
  }

  /** Returns each row as text such as {@code 1|a|null}, in the order that Spark gives them. */
  public static List<String> rows(Dataset<Row> data) {
    return data.collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  /** Returns the schema as text such as {@code a bigint, b string}. */
  public static String columns(Dataset<Row> data) {
    return Stream.of(data.schema().fields())
        .map(field -> field.name() + " " + field.dataType().catalogString())
        .collect(Collectors.joining(", "));
  }

  /** Returns the message of the connector's own error, which the action must throw. */
  public static String failure(ThrowingCallable action) {
    Throwable thrown = catchThrowable(action);
    assertThat(thrown).as("the action's failure").isNotNull();
    return ExceptionUtils.getThrowableList(thrown).stream()
        .filter(EsqlfedException.class::isInstance)
        .findFirst()
        .orElseThrow(() -> new AssertionError("not the connector's own error", thrown))
        .getMessage();
  }

  /**
   * Returns the scan metrics of a DataFrame that has been collected, summed by name, such as {@code
   * files_read}, {@code malformed_rows} and {@code files_pruned}.
   */
  public static Map<String, Long> metrics(Dataset<Row> collected) {
    // A plan can hold one node more than once, and equal nodes have metrics of their own.
    Set<BatchScanExec> scans = Collections.newSetFromMap(new IdentityHashMap<>());
    findScans(collected.queryExecution().executedPlan(), scans);
    Map<String, Long> sums = new HashMap<>();
    for (BatchScanExec scan : scans) {
      for (var metrics = scan.metrics().iterator(); metrics.hasNext(); ) {
        var metric = metrics.next();
        sums.merge(metric._1(), metric._2().value(), Long::sum);
      }
    }
    return sums;
  }

  /** Walks a node's fields, since children() returns a Seq, which differs by Scala version. */
  private static void findScans(Object node, Set<BatchScanExec> scans) {
    if (node instanceof AdaptiveSparkPlanExec adaptive) {
      findScans(adaptive.executedPlan(), scans);
    } else if (node instanceof BatchScanExec scan) {
      scans.add(scan);
    } else if (node instanceof SparkPlan plan) {
      findScans(plan.productIterator(), scans);
    } else if (node instanceof scala.collection.Iterable<?> nodes) {
      findScans(nodes.iterator(), scans);
    } else if (node instanceof scala.collection.Iterator<?> nodes) {
      while (nodes.hasNext()) {
        findScans(nodes.next(), scans);
      }
    }
  }
}
