package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Gate.Kind;
import io.esqlfed.storage.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests the cost of looking for tables and commit logs on S3, and the effect of a denial. */
class S3MarkersIT {
  private static final S3Server S3 = S3Server.shared();

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private final String bucket = S3.newBucket();
  private final S3Gate gate = S3.gate();

  @BeforeEach
  void useTheServer() {
    S3.hadoopSettings().forEach(spark.session().conf()::set);
    gate.reset();
  }

  @AfterEach
  void resetGate() {
    gate.reset();
  }

  @Test
  void parquetTakesThreeListingsForEachFolderAboveAndThenNone() throws IOException {
    putParquet("t/k=1/a.parquet");

    assertThat(rows(load("t/k=1/*"))).containsExactly("7|1");
    assertThat(gate.keys(Kind.LIST))
        .containsExactlyInAnyOrder(
            "t/k=1/",
            "t/_delta_log/",
            "t/.hoodie/",
            "t/metadata/",
            "_delta_log/",
            ".hoodie/",
            "metadata/");
    assertThat(gate.keys(Kind.HEAD)).isEmpty();

    gate.clearCounts();
    assertThat(rows(load("t/k=1/*"))).containsExactly("7|1");
    assertThat(gate.keys(Kind.LIST)).containsExactly("t/k=1/");
  }

  @Test
  void allLookupsAreInFlightTogether() throws IOException {
    putParquet("t/k=1/part-00000-a.parquet");
    var lookups = new CountDownLatch(8);
    Queue<Boolean> metTheOthers = new ConcurrentLinkedQueue<>();
    gate.decide(
        request -> {
          if (request.kind() == Kind.LIST && !request.key().equals("t/k=1/")) {
            lookups.countDown();
            metTheOthers.add(opens(lookups));
          }
          return S3Gate.Transit.PASS;
        });

    assertThat(rows(load("t/k=1/*"))).containsExactly("7|1");
    assertThat(metTheOthers).hasSize(8).containsOnly(true);
  }

  @Test
  void aLogThatIsFoundButCannotBeReadIsAnError() {
    putPart(1);
    putBatch(0, 1);
    gate.decide(
        request ->
            request.key().equals("out/_spark_metadata/0")
                ? new S3Gate.ErrorResponse(403, "AccessDenied")
                : S3Gate.Transit.PASS);

    assertThat(failure(() -> load("out/k=1").collect()))
        .contains("Access denied", "_spark_metadata/0");
  }

  @Test
  void aPartitionOfAnIcebergTableIsRefused() throws IOException {
    putParquet("t/data/k=1/a.parquet");
    S3.put(bucket, "t/metadata/v1.metadata.json", "{}");

    assertThat(failure(() -> load("t/data/k=1").collect()))
        .contains("Iceberg", bucket + "/t/metadata", "table_folders=read");
    assertThat(rows(load("t", "table_folders", "read"))).containsExactly("7|1");
  }

  @Test
  void beingDeniedAboveTheResourceIsNoError() throws IOException {
    putParquet("t/k=1/part-00000-a.parquet");
    gate.decide(
        request ->
            request.key().startsWith("t/k=1")
                ? S3Gate.Transit.PASS
                : new S3Gate.ErrorResponse(403, "AccessDenied"));

    assertThat(rows(load("t/k=1"))).containsExactly("7|1");
    assertThat(gate.keys(Kind.LIST)).containsOnlyOnce("t/_delta_log/", "t/_spark_metadata/");
  }

  @Test
  void textIsLookedAboveOnlyWhenSparkMayHaveWrittenIt() {
    S3.put(bucket, "lake/t/k=1/a.csv", "n\n1\n");
    S3.put(bucket, "lake/t/k=2/part-00000-a.csv", "n\n2\n");

    assertThat(rows(load("lake/t/k=1/*"))).containsExactly("1|1");
    assertThat(rows(load("lake/t/k=2/*"))).containsExactly("2|2");
    assertThat(gate.keys(Kind.LIST))
        .containsExactlyInAnyOrder(
            "lake/t/k=1/", "lake/t/k=2/", "lake/t/k=2/_spark_metadata/", "lake/t/_spark_metadata/");
  }

  @Test
  void aLaterQueryFetchesOnlyTheNewBatches() {
    Stream.of(1, 2, 3).forEach(this::putPart);
    putBatch(0, 1);
    assertThat(rows(load("out/k=1"))).containsExactly("1|1");

    putBatch(1, 2);
    gate.clearCounts();

    assertThat(rows(load("out/k=1"))).containsExactlyInAnyOrder("1|1", "2|1");
    assertThat(gate.keys(Kind.GET))
        .filteredOn(key -> key.contains("_spark_metadata"))
        .containsExactly("out/_spark_metadata/1");
  }

  @Test
  void aBatchThatCommitsDuringTheListingIsReadWhole() {
    Stream.of(1, 2).forEach(this::putPart);
    putBatch(0, 1);
    var isCommitted = new AtomicBoolean();
    gate.decide(
        request -> {
          if (request.key().equals("out/_spark_metadata/") && !isCommitted.getAndSet(true)) {
            putPart(3);
            putBatch(1, 2, 3);
          }
          return S3Gate.Transit.PASS;
        });

    assertThat(rows(load("out").select("n"))).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void aFirstBatchIsNotReadBeforeItCommits() {
    putPart(1);
    S3.put(bucket, "out/_spark_metadata/", "");

    assertThat(failure(() -> load("out").collect())).contains("No files match", "not committed");
  }

  private Dataset<Row> load(String resource, String... options) {
    return spark.reader(options).load("s3://" + bucket + "/" + resource);
  }

  private void putParquet(String key) throws IOException {
    DuckParquet.write(spark, "a.parquet", "SELECT 7 n");
    S3.put(bucket, key, Files.readAllBytes(spark.folder().resolve("a.parquet")));
  }

  private static boolean opens(CountDownLatch latch) {
    try {
      return latch.await(20, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void putPart(int n) {
    S3.put(bucket, "out/k=1/part-00000-" + n + ".csv", "n\n" + n + "\n");
  }

  private void putBatch(int batch, Integer... parts) {
    String entry = "\n{\"path\":\"s3a://%s/out/k=1/part-00000-%d.csv\",\"action\":\"add\"}";
    String entries =
        Stream.of(parts).map(n -> entry.formatted(bucket, n)).collect(Collectors.joining());
    S3.put(bucket, "out/_spark_metadata/" + batch, "v1" + entries);
  }
}
