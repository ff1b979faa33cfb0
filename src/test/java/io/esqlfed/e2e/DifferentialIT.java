package io.esqlfed.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests that random SQL gives the same result over files as over the same rows in memory. */
@Tag("slow")
class DifferentialIT {
  private static final long SEED = Long.getLong("differential.seed", 1);
  private static final int QUERIES = Integer.getInteger("differential.queries", 100);
  private static final String[] FORMATS = {
    "csv", "tsv", "ndjson", "parquet", "nested_json", "nested_parquet"
  };

  /** Spark folds the view that reverses this into each query, which then reads nested fields. */
  private static final String NESTED =
      "SELECT id, p, day, IF(i IS NULL AND n IS NULL, NULL, struct(i, n)) AS a, struct(x, m, s, IF(f IS NULL, NULL, struct(f)) AS c, struct(d, t, w) AS e) AS b FROM memory";

  private static final String UNNESTED =
      "SELECT id, a.*, b.x, b.m, b.s, b.c.f, b.e.*, p, day FROM stored_";

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private final RandomSql random = new RandomSql(SEED);

  @Test
  void everyFormatAgreesWithRowsInMemory() throws IOException {
    RuntimeConfig settings = spark.session().conf();
    writeTables();
    var softly = new SoftAssertions();
    int withRows = 0;
    for (int i = 0; i < QUERIES; i++) {
      String zone = random.pick("UTC", "America/New_York", "Asia/Kathmandu");
      String ansi = random.pick("true", "false");
      settings.set("spark.sql.session.timeZone", zone);
      settings.set("spark.sql.ansi.enabled", ansi);
      String query = random.query();
      String actual =
          query.replace("$a", FORMATS[i % FORMATS.length]).replace("$b", random.pick(FORMATS));
      Optional<List<String>> expected = run(query.replaceAll("\\$[ab]", "memory"));
      if (expected.isPresent()) {
        run(actual)
            .ifPresent(
                rows ->
                    softly
                        .assertThat(rows)
                        .as("seed %d, zone %s, ANSI %s: %s", SEED, zone, ansi, actual)
                        .isEqualTo(expected.get()));
        withRows += expected.get().isEmpty() ? 0 : 1;
      }
    }
    softly.assertAll();
    assertThat(withRows).as("queries that gave rows").isGreaterThan(QUERIES / 2);
  }

  private void writeTables() throws IOException {
    spark.session().conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    Dataset<Row> rows = spark.sql(random.rows(120));
    rows.createOrReplaceTempView("memory");
    for (String format : FORMATS) {
      boolean isNested = format.startsWith("nested_");
      Dataset<Row> stored = isNested ? spark.sql(NESTED) : rows;
      stored
          .coalesce(1)
          .write()
          .format(
              Map.of("tsv", "csv", "ndjson", "json")
                  .getOrDefault(format, format.replace("nested_", "")))
          .option("header", "true")
          .option("sep", format.equals("tsv") ? "\t" : ",")
          .option("escape", "\"")
          .option("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX")
          .option("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS")
          .option("compression", format.equals("ndjson") ? "gzip" : "none")
          .partitionBy("p", "day")
          .save(spark.path(format));
      // Spark names the files csv whatever their delimiter.
      for (File file :
          FileUtils.listFiles(new File(spark.path(format)), new String[] {"csv"}, true)) {
        Files.move(file.toPath(), Path.of(file.getPath().replaceAll("csv$", format)));
      }
      Dataset<Row> loaded = spark.reader().schema(stored.schema()).load(spark.path(format));
      loaded.createOrReplaceTempView("stored_" + format);
      (isNested ? spark.sql(UNNESTED + format) : loaded).createOrReplaceTempView(format);
    }
  }

  /**
   * Returns the sorted rows. The result is empty after an overflow under ANSI, because whether a
   * query reaches the row that overflows depends on the order in which its filters run.
   */
  private Optional<List<String>> run(String query) {
    try {
      return Optional.of(spark.rows(query).stream().sorted().toList());
    } catch (Exception e) {
      if (ExceptionUtils.indexOfType(e, ArithmeticException.class) >= 0) {
        return Optional.empty();
      }
      throw new AssertionError("seed " + SEED + ": " + query, e);
    }
  }
}
