package io.esqlfed.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.spark.DatasetAccess;
import io.esqlfed.spark.IndexStatements;
import io.esqlfed.storage.local.LocalStorage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests that queries give the same rows and errors with and without an index, whatever happens to
 * either.
 */
class IndexPropertyIT {
  private static final long SEED = Long.getLong("index.seed", 1);
  private static final int STEPS = Integer.getInteger("index.steps", 12);
  private static final int QUERIES_PER_STEP = 3;

  /**
   * Unless the schema is declared or barely sampled, inference meets bad data before a scan can.
   */
  private static final List<String> SETTINGS =
      List.of(
          "",
          "",
          "error_mode=skip_row",
          "error_mode=null_field=max_errors=2",
          "rescued_column=rescued",
          "mode=PERMISSIVE",
          "schema_sample_size=1",
          "schema_resolution=first_file_wins",
          "time_zone=Asia/Kathmandu",
          "flatten=true",
          "mappings={\"properties\":{\"n\":{\"type\":\"long\"},\"t\":{\"type\":\"timestamp\"}}}",
          "damaged_files=skip=mappings={\"dynamic\":false,\"properties\":{\"id\":{\"type\":\"long\"},\"n\":{\"type\":\"long\"},\"t\":{\"type\":\"timestamp\"}}}");

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private final List<String> history = new ArrayList<>();
  private Random random;
  private RandomLogs logs;
  private String settings = "";
  private long skippedChunks;

  @ParameterizedTest
  @ValueSource(strings = {"csv", "ndjson"})
  void theIndexChangesNoAnswerAndHidesNoError(String format) throws IOException {
    random = new Random(SEED + format.hashCode());
    logs = new RandomLogs(random, format, spark.folder().resolve("data"));
    for (int file = 0; file < 4; file++) {
      history.add(logs.add(false));
    }
    update();
    for (int step = 0; step < STEPS; step++) {
      for (int query = 0; query < QUERIES_PER_STEP; query++) {
        compare(logs.query());
      }
      change();
      if (random.nextBoolean()) {
        update();
      }
    }
    assertThat(skippedChunks).as("chunks that the index skipped").isPositive();
  }

  private void change() throws IOException {
    switch (random.nextInt(10)) {
      case 0, 1, 2 -> history.add(logs.add(random.nextBoolean()));
      case 3, 4 -> history.add(logs.replace(random.nextInt(3) == 0));
      case 5 -> history.add(logs.delete());
      case 6, 7 -> {
        settings = SETTINGS.get(random.nextInt(SETTINGS.size()));
        history.add("settings " + settings);
      }
      case 8 -> {
        String zone = random.nextBoolean() ? "UTC" : "America/New_York";
        spark.session().conf().set("spark.sql.session.timeZone", zone);
        spark
            .session()
            .conf()
            .set("spark.esqlfed.cache_size", random.nextBoolean() ? "0" : "128mb");
        history.add("zone " + zone);
      }
      default -> damageSegment();
    }
  }

  private void damageSegment() throws IOException {
    for (File segment :
        FileUtils.listFiles(
            spark.folder().resolve("index").toFile(), new String[] {"parquet"}, false)) {
      byte[] bytes = Files.readAllBytes(segment.toPath());
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      Files.write(segment.toPath(), bytes);
    }
    history.add("damage");
  }

  private void update() {
    Map<String, String> options = options();
    options.put("target_split_size", List.of("300b", "700b", "1mb").get(random.nextInt(3)));
    options.put("resource", spark.path("data"));
    var access =
        new DatasetAccess(
            DatasetDefinition.of(options), () -> LocalStorage.INSTANCE, spark.session(), null);
    try {
      new IndexStatements(access)
          .create(
              "i", List.of(ColumnPath.of("id"), ColumnPath.of(random.nextBoolean() ? "n" : "t")));
      history.add("update in chunks of " + options.get("target_split_size"));
    } catch (EsqlfedException e) {
      assertThat(outcome("SELECT 1 FROM t", false))
          .as("a load, after the update failed with %s", e)
          .startsWith("error");
    }
  }

  private Map<String, String> options() {
    Map<String, String> options = new HashMap<>(Map.of("index_location", spark.path("index")));
    String[] words = settings.split("=", -1);
    for (int i = 0; i + 1 < words.length; i += 2) {
      options.put(words[i], words[i + 1]);
    }
    return options;
  }

  private void compare(String query) {
    assertThat(outcome(query, true))
        .as("seed %d: %s%nafter %s", SEED, query, history)
        .isEqualTo(outcome(query, false));
  }

  /**
   * Gives the schema and the sorted rows, or the error. Which of several faults is met first is not
   * defined.
   */
  private String outcome(String query, boolean usesIndex) {
    try {
      Dataset<Row> table =
          spark
              .reader("use_index", Boolean.toString(usesIndex))
              .options(options())
              .load(spark.path("data"));
      table.createOrReplaceTempView("t");
      Dataset<Row> result = spark.sql(query);
      List<String> rows = SparkExtension.rows(result).stream().sorted().toList();
      skippedChunks += SparkExtension.metrics(result).getOrDefault("index_chunks_skipped", 0L);
      return SparkExtension.columns(table) + rows;
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      EsqlfedException own = ExceptionUtils.throwableOfType(e, EsqlfedException.class);
      // A line's number is known only in a file's first split.
      return own == null || logs.faults() > 1 || !settings.isEmpty()
          ? "error " + (own == null ? "of Spark" : "of ours")
          : "error " + own.getMessage().replaceAll("(line|byte offset) \\d+", "");
    }
  }
}
