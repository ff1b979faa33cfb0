package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.columns;
import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.spark.DatasetAccess;
import io.esqlfed.spark.IndexStatements;
import io.esqlfed.storage.S3Gate;
import io.esqlfed.storage.S3Server;
import io.esqlfed.storage.local.LocalStorage;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what queries skip and answer by an index. */
class IndexIT {
  private static final int FILES = 10;
  private static final int ROWS = 20;

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  /** Ids and times ascend through the files, while the bounds of the other columns overlap. */
  private void writeLogs() {
    for (int file = 0; file < FILES; file++) {
      spark.write(
          "data/day=%d/%d.ndjson".formatted(file / 5, file),
          IntStream.range(file * ROWS, (file + 1) * ROWS)
              .mapToObj(
                  id ->
                      "{\"id\":%d,\"at\":\"%s\",\"key\":\"%s\",\"user\":{\"name\":\"%s\"}}\n"
                          .formatted(id, Instant.ofEpochSecond(id * 3600L), keyOf(id), keyOf(-id)))
              .collect(Collectors.joining()));
    }
  }

  private static String keyOf(int id) {
    return UUID.nameUUIDFromBytes(Integer.toString(id).getBytes(UTF_8)).toString();
  }

  private Dataset<Row> load(String... options) {
    Dataset<Row> data =
        spark
            .reader(options)
            .option("index_location", spark.path("data/index"))
            .load(spark.path("data"));
    data.createOrReplaceTempView("t");
    return data;
  }

  private void index(String columns, String... options) {
    load(options);
    Map<String, String> all =
        new HashMap<>(
            Map.of("resource", spark.path("data"), "index_location", spark.path("data/index")));
    for (int i = 0; i < options.length; i += 2) {
      all.put(options[i], options[i + 1]);
    }
    new IndexStatements(
            new DatasetAccess(
                DatasetDefinition.of(all), () -> LocalStorage.INSTANCE, spark.session(), null))
        .create("i", Stream.of(columns.split(",")).map(ColumnPath::parse).toList());
    load(options);
  }

  /** Checks a query's rows, and returns its metrics. */
  private Map<String, Long> run(String sql, String... expected) {
    Dataset<Row> query = spark.sql(sql);
    assertThat(rows(query)).as(sql).containsExactly(expected);
    return metrics(query);
  }

  @ParameterizedTest
  @ValueSource(strings = {"128mb", "0"})
  void aNeedleIsFoundByBloomFiltersOnTheDriverOrInTasks(String cacheSize) {
    spark.session().conf().set("spark.esqlfed.cache_size", cacheSize);
    writeLogs();
    index("key,user.name");

    assertThat(run("SELECT id FROM t WHERE key = '%s'".formatted(keyOf(47)), "47"))
        .containsEntry("files_read", 1L)
        .containsEntry("index_files_skipped", 9L);
    assertThat(
            run(
                "SELECT id FROM t WHERE user.name IN ('%s', '%s') OR key = '7' ORDER BY id LIMIT 5"
                    .formatted(keyOf(-3), keyOf(-199)),
                "3",
                "199"))
        .containsEntry("files_read", 2L);
  }

  @Test
  void aChunkOfOnlyNegativeZerosHoldsZero() {
    spark.write("data/a.csv", "id,d\n1,-0.0\n");
    spark.write("data/b.csv", "id,d\n2,1.5\n");
    index("d");

    run("SELECT id FROM t WHERE d IN (0, 7)", "1");
    run("SELECT id FROM t WHERE d NOT IN (0, 7)", "2");
    run("SELECT id FROM t WHERE d IN (-0.0d, 7.5d)", "1");
  }

  @Test
  void anyColumnSkipsByItsBounds() {
    writeLogs();
    index("key");

    assertThat(
            run(
                "SELECT sum(id) FROM t WHERE at >= '1970-01-02 00:00:00' AND at < '1970-01-02 02:00:00'",
                "49"))
        .containsEntry("files_read", 1L);
    assertThat(run("SELECT count(*) FROM t WHERE user IS NULL", "0"))
        .containsEntry("files_read", 0L);
  }

  @Test
  void countsAndBoundsNeedNoScanOrOnlyOneOfTheNewFiles() {
    writeLogs();
    index("key");
    String totals =
        "SELECT day, count(*), count(key), min(id), max(id) FROM t GROUP BY day ORDER BY day LIMIT 5";

    assertThat(run(totals, "0|100|100|0|99", "1|100|100|100|199")).isEmpty();

    spark.write("data/day=1/new.ndjson", "{\"id\":500}\n");
    assertThat(run(totals, "0|100|100|0|99", "1|101|100|100|500"))
        .containsEntry("files_read", 1L)
        .containsEntry("index_chunks_skipped", 10L);
  }

  @Test
  void aTopNReadsOnlyTheChunksThatMayHoldItsRows() {
    writeLogs();
    index("key");

    assertThat(run("SELECT id FROM t ORDER BY at DESC LIMIT 2", "199", "198"))
        .containsEntry("files_read", 1L);
    // Under a filter nothing is promised, so the task skips files once it has found its rows.
    assertThat(run("SELECT id FROM t WHERE key <> '7' ORDER BY at DESC LIMIT 2", "199", "198"))
        .containsEntry("files_read", 1L);
  }

  @Test
  void aJoinSkipsFilesAtRunTime() {
    writeLogs();
    index("key");
    spark.write("wanted.csv", "key,kind\n%s,a\n%s,b\n".formatted(keyOf(47), keyOf(147)));
    spark.reader().load(spark.path("wanted.csv")).createOrReplaceTempView("wanted");

    assertThat(
            run(
                "SELECT /*+ BROADCAST(wanted) */ id FROM t JOIN wanted USING (key) WHERE kind = 'a'",
                "47"))
        .containsEntry("index_files_skipped", 9L);
  }

  @Test
  void aLargeFileIsReadFromTheFirstRecordOfAChunk() {
    spark.write(
        "data/a.csv",
        "id,note\r\n"
            + IntStream.range(0, 20_000)
                .mapToObj(id -> id + ",\"one\r\n2,two\"\r\n")
                .collect(Collectors.joining()));
    index("id", "target_split_size", "10kb");
    load();

    assertThat(run("SELECT length(note) FROM t WHERE id = 15000", "10"))
        .containsEntry("files_read", 1L)
        .hasEntrySatisfying("rows_read", read -> assertThat(read).isBetween(400L, 600L));
    run("SELECT count(*), sum(id) FROM t WHERE id < 700 OR id >= 19000", "1700|19744150");
  }

  @Test
  void everyRecordCountsForTheSchema() {
    spark.write(
        "data/a.csv",
        "id,n\n"
            + IntStream.range(0, 1_200_000)
                .mapToObj(id -> id + ",123456789\n")
                .collect(Collectors.joining())
            + "-1,0.5\n");
    assertThat(columns(load())).isEqualTo("id bigint, n bigint");

    index("id");

    assertThat(columns(load())).isEqualTo("id bigint, n double");
    assertThat(run("SELECT min(n) FROM t", "0.5")).isEmpty();
    assertThat(columns(load("use_index", "false"))).isEqualTo("id bigint, n bigint");
  }

  @Test
  void aLateEscapeCountsForTheWholeFileAndShowsInItsDialect() {
    spark.write(
        "data/a.csv", "id,s\n" + "1,\"plain\"\n".repeat(20_000) + "2,\"say \\\"hi\\\", ok\"\n");
    index("id");

    run("SELECT s FROM t WHERE id = 2", "say \"hi\", ok");
    assertThat(rows(load("inspect", "files").where("path LIKE '%.csv'").select("dialect")))
        .singleElement()
        .asString()
        .doesNotContain("escape none")
        .contains("escape");
  }

  @Test
  void aNewColumnOrTypeMattersOnlyWhereItOccursAndIsRead() {
    writeLogs();
    index("key");
    spark.write("data/day=1/new.ndjson", "{\"id\":0.5,\"user\":{\"age\":7}}\n");
    load();

    assertThat(run("SELECT count(*) FROM t WHERE user.age = 7", "1"))
        .containsEntry("files_read", 1L);
    assertThat(run("SELECT id FROM t WHERE user.age = 7", "0.5")).containsEntry("files_read", 11L);
    assertThat(rows(load("inspect", "index").groupBy("state").count()))
        .containsExactlyInAnyOrder("other_columns|10", "new|1");
  }

  @Test
  void aChunkWithBadDataIsAlwaysRead() {
    String[] declared = {"mappings", "{\"properties\":{\"id\":{\"type\":\"long\"}}}"};
    writeLogs();
    spark.write("data/day=1/bad.ndjson", "{\"id\":1000}\n{\"id\":\"x\"}\n");

    assertThat(LoggedWarnings.during(() -> index("key", declared)))
        .anyMatch(warning -> warning.contains("bad.ndjson"));

    assertThat(failure(() -> spark.rows("SELECT * FROM t WHERE id = 3")))
        .contains("bad.ndjson, line 2");
    assertThat(failure(() -> spark.rows("SELECT max(id) FROM t"))).contains("bad.ndjson, line 2");
    assertThat(
            rows(
                load(declared[0], declared[1], "inspect", "index")
                    .where("bad_chunks = 1")
                    .select("problem")))
        .singleElement()
        .asString()
        .startsWith("id: ");
  }

  @Test
  void onlyLocalTimesDependOnTheSessionsZone() {
    String[] declared = {"mappings", "{\"properties\":{\"at\":{\"type\":\"timestamp\"}}}"};
    writeLogs();
    spark.write("data/day=1/local.ndjson", "{\"id\":500,\"at\":\"2020-01-01 12:00:00\"}\n");
    index("at", declared);
    spark.session().conf().set("spark.sql.session.timeZone", "Asia/Tokyo");
    load(declared);

    assertThat(run("SELECT id FROM t WHERE at = '2020-01-01 12:00:00'", "500"))
        .containsEntry("files_read", 1L);
    assertThat(run("SELECT max(at) FROM t", "2020-01-01T03:00:00Z"))
        .containsEntry("files_read", 1L);
  }

  @Test
  void otherSettingsAndChangedFilesAreRead() {
    spark.write("data/a.csv", "id,s\n1,-\n");
    spark.write("data/b.csv", "id,s\n2,x\n");
    index("s");

    load("null_value", "-");
    run("SELECT id FROM t WHERE s IS NULL", "1");
    assertThat(rows(load("null_value", "-", "inspect", "index").select("state")))
        .containsOnly("other_settings");

    spark.write("data/b.csv", "id,s\n2,y\n");
    load();
    run("SELECT id FROM t WHERE s = 'y'", "2");
    assertThat(rows(load("inspect", "index").select("state", "rows", "bloom_columns")))
        .containsExactly("indexed|1|s", "changed|null|null");
    assertThat(rows(load("use_index", "false", "inspect", "index").select("state")))
        .containsExactly("indexed", "changed");
  }

  @Test
  void aDamagedIndexIsPassedOverWithAWarningAndRepairedByAnUpdate() throws IOException {
    writeLogs();
    index("key");
    for (File segment :
        FileUtils.listFiles(new File(spark.path("data/index")), new String[] {"parquet"}, false)) {
      Files.write(segment.toPath(), Arrays.copyOf(Files.readAllBytes(segment.toPath()), 100));
    }

    assertThat(LoggedWarnings.during(() -> assertThat(load().count()).isEqualTo(200)))
        .anyMatch(warning -> warning.contains("is damaged"));

    index("key");
    assertThat(
            LoggedWarnings.during(() -> assertThat(run("SELECT count(*) FROM t", "200")).isEmpty()))
        .isEmpty();
  }

  @Test
  void onS3ANeedleCostsOneFile() throws IOException {
    S3Server s3 = S3Server.shared();
    writeLogs();
    defineOnS3(s3, spark.folder().resolve("data"), "");
    spark.sql("CREATE INDEX needles ON fed.logs (key)");
    // This driver now knows nothing of the files or the index.
    spark.session().conf().set("spark.esqlfed.cache_size", "77mb");
    s3.gate().clearCounts();

    run("SELECT id FROM fed.logs WHERE key = '%s'".formatted(keyOf(47)), "47");

    assertThat(s3.gate().keys(S3Gate.Kind.GET))
        .filteredOn(key -> key.startsWith("logs/"))
        .containsExactly("logs/day=0/2.ndjson");
  }

  /** The file is larger than what a task holds of it. The sample and the index add a little. */
  @ParameterizedTest
  @ValueSource(strings = {"large.ndjson", "large.ndjson.gz"})
  void aLargeFileIsFetchedOnceForItsSchemaAndItsChunks(String name) throws IOException {
    Path file = Files.createDirectories(spark.folder().resolve("large")).resolve(name);
    var random = new Random(1);
    byte[] noise = new byte[3000];
    try (OutputStream stored = Files.newOutputStream(file);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
      for (int id = 0; id < 16_000; id++) {
        random.nextBytes(noise);
        String text = Base64.getEncoder().encodeToString(noise);
        out.write("{\"id\":%d,\"text\":\"%s\"}\n".formatted(id, text).getBytes(UTF_8));
      }
    }
    S3Server s3 = S3Server.shared();
    defineOnS3(s3, file.getParent(), ", schema_sample_size '10'");
    s3.gate().clearCounts();

    spark.sql("CREATE INDEX needles ON fed.logs (id)");

    assertThat((double) s3.gate().bytesFetched())
        .isBetween(1.0 * Files.size(file), 1.15 * Files.size(file));
    run("SELECT state, rows FROM fed.logs.index", "indexed|16000");
    run("SELECT length(text) FROM fed.logs WHERE id = 15999", "4000");
  }

  private void defineOnS3(S3Server s3, Path files, String options) throws IOException {
    s3.hadoopSettings().forEach(spark.session().conf()::set);
    String bucket = s3.newBucket();
    s3.upload(bucket, "logs/", files);
    spark.session().conf().set("spark.sql.catalog.fed", "io.esqlfed.catalog.EsqlfedCatalog");
    spark.session().conf().set("spark.sql.catalog.fed.location", "s3a://" + bucket + "/catalog");
    spark.sql(
        "CREATE TABLE fed.logs USING esqlfed OPTIONS (resource 's3a://%s/logs'%s)"
            .formatted(bucket, options));
  }
}
