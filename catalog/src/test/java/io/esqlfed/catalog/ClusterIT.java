package io.esqlfed.catalog;

import static io.esqlfed.storage.S3Server.OTHER;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests that executors in separate processes read S3 with a data source's keys, which only the
 * driver has. The cluster serialises with Kryo.
 */
@Tag("slow")
class ClusterIT {
  private static final int FILES = 4;
  private static final int MANY_FILES = 1100;
  private static final int ROWS = 200_000;
  private static final int MALFORMED_EVERY = 5000;
  private static final int MALFORMED = ROWS / MALFORMED_EVERY;

  /** This row is late in its file, so the task has returned rows and errors before it dies. */
  private static final int FATAL_ROW = ROWS / FILES - 10;

  private static final String TOTALS = ROWS + "|" + (long) ROWS * (ROWS - 1) / 2;

  @TempDir static Path folder;
  private static List<String> outcomes;

  @BeforeAll
  static void runOnACluster() throws Exception {
    S3Server s3 = S3Server.shared();
    String bucket = s3.newBucket(OTHER);
    for (int file = 0; file < FILES; file++) {
      s3.put(bucket, "logs/" + file + ".csv", rows(file * (ROWS / FILES), ROWS / FILES));
    }
    Map<String, String> settings =
        new HashMap<>(
            CatalogExtension.settings(
                folder.resolve("store").toString(), folder.resolve("unused")));
    settings.put("spark.sql.shuffle.partitions", "2");
    settings.put("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    settings.put("spark.kryo.registrationRequired", "true");
    writeManyFiles();
    String totals = "SELECT count(*), sum(id) FROM fed.logs";
    outcomes =
        new Submission(
                folder,
                "local-cluster[2,1,1024]",
                settings,
                Map.of("ID", OTHER.accessKey(), "KEY", OTHER.secretKey()))
            .run(
                "CREATE NAMESPACE fed.lake WITH PROPERTIES (endpoint = '%s', region = 'us-east-1', access_key = 'env:ID', secret_key = 'env:KEY')"
                    .formatted(s3.endpoint()),
                "CREATE TABLE fed.lake.logs USING esqlfed OPTIONS (resource 's3://%s/logs', target_split_size '1mb', error_mode 'skip_row', max_errors %d)"
                    .formatted(bucket, MALFORMED),
                totals,
                "%s WHERE reflect('%s', 'haltOnce', id, %dL, '%s') = 'true'"
                    .formatted(
                        totals,
                        StatementRunner.class.getName(),
                        FATAL_ROW,
                        folder.resolve("halted")),
                "ALTER TABLE fed.logs SET TBLPROPERTIES (max_errors = %d)".formatted(MALFORMED - 1),
                totals,
                "SELECT count(*) FROM fed.logs.rejects",
                "CREATE TABLE fed.default.many USING esqlfed OPTIONS (resource '%s', schema_resolution 'union_by_name')"
                    .formatted(folder.resolve("many")),
                "SELECT count(*), max(name) FROM fed.many",
                "SELECT count(dialect) FROM fed.many.files",
                "ALTER TABLE fed.logs UNSET TBLPROPERTIES (max_errors)",
                "SET spark.esqlfed.cache_size = 0",
                "CREATE INDEX ids ON fed.logs (id)",
                "SELECT DISTINCT state FROM fed.logs.index",
                "SELECT id FROM fed.logs WHERE id = 8",
                totals);
  }

  /** Writes more files than the driver opens itself, so that planning needs a Spark job. */
  private static void writeManyFiles() throws Exception {
    Path first = Files.createDirectory(folder.resolve("many")).resolve("0.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (SELECT 'x' AS name) TO '" + first + "'");
    }
    for (int i = 1; i < MANY_FILES; i++) {
      Files.copy(first, first.resolveSibling(i + ".parquet"));
    }
  }

  private static String rows(int first, int count) {
    StringBuilder text = new StringBuilder("id,note\n");
    for (int id = first; id < first + count; id++) {
      text.append(id).append(",\"two\nlines\"\n");
      if (id % MALFORMED_EVERY == 7) {
        text.append("one,field,too many\n");
      }
    }
    return text.toString();
  }

  @Test
  void aScanMayReachItsErrorBudget() {
    assertThat(outcomes.get(2)).isEqualTo(TOTALS);
  }

  @Test
  void anExecutorLostInMidScanCostsNoRowAndCountsNoErrorTwice() {
    assertThat(outcomes.get(3)).isEqualTo(TOTALS);
    assertThat(folder.resolve("halted")).exists();
    assertThat(folder.resolve("driver.log")).content().contains("Lost executor");
  }

  @Test
  void theBudgetIsForAllExecutorsTogether() {
    assertThat(outcomes.get(5)).contains("EsqlfedException", "max_errors");
  }

  @Test
  void rejectsAreFoundWhateverTheBudget() {
    assertThat(outcomes.get(6)).isEqualTo(String.valueOf(MALFORMED));
  }

  @Test
  void planningJobsCarrySchemasFootersAndDialects() {
    assertThat(outcomes.subList(8, 10)).containsExactly(MANY_FILES + "|x", "" + MANY_FILES);
  }

  @Test
  void executorsBuildAndTestAnIndex() {
    assertThat(outcomes.subList(12, 16)).containsExactly("", "indexed", "8", TOTALS);
  }

  @Test
  void withAJarAddedLaterHeartbeatsAndWarningsStillReachTheDriver(@TempDir Path late)
      throws Exception {
    Path file = Files.writeString(late.resolve("a.csv"), rows(0, ROWS));

    List<String> results =
        new Submission(
                late,
                "local-cluster[1,1,1024]",
                Map.of("spark.executor.heartbeatInterval", "200ms"),
                Map.of())
            .run(
                Submission.ADD_JAR,
                "CREATE TEMPORARY VIEW t USING esqlfed OPTIONS (path '%s', error_mode 'skip_row')"
                    .formatted(file),
                "SELECT count(*), sum(id) FROM t");

    assertThat(results.get(2)).isEqualTo(TOTALS);
    assertThat(late.resolve("driver.log"))
        .content()
        .contains("WARN esqlfed: " + file)
        .doesNotContain("ClassNotFoundException: io.esqlfed.spark.ScanWarnings");
  }
}
