package io.esqlfed.e2e;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
      "SELECT id, p, day, IF(i IS NULL AND n IS NULL, NULL, struct(i, n)) AS a, struct(x, m, s, IF(f IS NULL, NULL, struct(f)) AS c, struct(d, t, w) AS e) AS b FROM ";

  private static final String UNNESTED =
      "SELECT id, a.*, b.x, b.m, b.s, b.c.f, b.e.*, p, day FROM stored_";

  @RegisterExtension final SparkExtension spark = new SparkExtension();
  private final RandomSql random = new RandomSql(SEED);

  @Test
  void everyFormatAgreesWithRowsInMemory() throws IOException {
    writeTables(spark.sql(random.rows(120)));
    Stream.of(FORMATS).forEach(this::load);
    var softly = new SoftAssertions();
    int withRows = 0;
    for (int i = 0; i < QUERIES; i++) {
      String session = varySession();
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
                        .as("%s: %s", session, actual)
                        .isEqualTo(expected.get()));
        withRows += expected.get().isEmpty() ? 0 : 1;
      }
    }
    softly.assertAll();
    assertThat(withRows).as("queries that gave rows").isGreaterThan(QUERIES / 2);
  }

  /**
   * Under a lenient mode a tenth of the values of {@code i} are bad. The rows to compare with are
   * then those of a scan to which nothing is pushed.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "error_mode=fail_fast",
        "error_mode=null_field",
        "error_mode=skip_row",
        "error_mode=skip_row=max_errors=1000",
        "mode=PERMISSIVE",
        "rescued_column=rescued"
      })
  void whatIsPushedDownAgreesWithSpark(String options) throws IOException {
    var varied = new RandomSql(SEED + options.hashCode());
    Dataset<Row> rows = spark.sql(varied.rows(400));
    writeTables(rows);
    if (!options.endsWith("fail_fast")) {
      writeFiles(rows.withColumn("i", expr("IF(id % 10 = 3, 'bad', string(i))")));
    }
    // As in Spark, PERMISSIVE means nothing for Parquet.
    List<String> formats =
        Stream.of(FORMATS)
            .filter(format -> !(format.endsWith("parquet") && options.startsWith("mode=")))
            .toList();
    for (String format : formats) {
      load(format, options.split("="));
      Dataset<Row> table = spark.session().table(format);
      spark
          .session()
          .createDataFrame(table.collectAsList(), table.schema())
          .createOrReplaceTempView("all_" + format);
    }
    var softly = new SoftAssertions();
    int pushed = 0;
    for (int i = 0; i < QUERIES / 2; i++) {
      String format = formats.get(i % formats.size());
      RandomSql.PushedQuery query = varied.pushedQuery();
      String sql = query.sql().replace("$a", format);
      String description = varySession() + ", " + options + ": " + sql;
      Optional<List<String>> expected = run(query.sql().replace("$a", "all_" + format));
      Optional<List<String>> actual = run(sql);
      // A scan's partial sums may avoid an overflow that Spark meets on its way, but never add one.
      if (expected.isPresent()) {
        softly.assertThat(actual).as(description).isEqualTo(expected);
      }
      String plan = spark.sql(sql).queryExecution().executedPlan().toString();
      // Spark drops the scan if it finds the filter to be always false.
      if (plan.contains("BatchScan")) {
        softly
            .assertThat(plan)
            .as(description)
            .contains(query.mark())
            .doesNotContain("- Filter ", ") Filter ");
        pushed++;
      }
    }
    softly.assertAll();
    assertThat(pushed).as("queries with a scan").isGreaterThan(QUERIES / 4);
  }

  /** The scan compares bytes, so Spark must keep every step that is under a collation. */
  @Test
  void whatIsUnderACollationIsLeftToSpark() throws IOException {
    assumeFalse(spark.session().version().startsWith("3."), "needs Spark 4");
    writeTables(spark.sql(random.rows(200)));
    Stream.of(FORMATS).forEach(this::load);
    var softly = new SoftAssertions();
    for (int i = 0; i < QUERIES / 2; i++) {
      String query = random.collatedQuery();
      String sql = query.replace("$a", FORMATS[i % FORMATS.length]);
      String description = varySession() + ": " + sql;
      run(query.replace("$a", "memory"))
          .ifPresent(expected -> softly.assertThat(run(sql)).as(description).hasValue(expected));
    }
    softly.assertAll();
  }

  /** Picks a time zone and a mode, and returns what is needed to repeat a query. */
  private String varySession() {
    String zone = random.pick("UTC", "America/New_York", "Asia/Kathmandu");
    String ansi = random.pick("true", "false");
    spark.session().conf().set("spark.sql.session.timeZone", zone);
    spark.session().conf().set("spark.sql.ansi.enabled", ansi);
    return "seed %d, zone %s, ANSI %s".formatted(SEED, zone, ansi);
  }

  private void writeTables(Dataset<Row> rows) throws IOException {
    rows.createOrReplaceTempView("memory");
    writeFiles(rows);
  }

  private void load(String format, String... options) {
    boolean isNested = format.startsWith("nested_");
    StructType schema =
        (isNested ? spark.sql(NESTED + "memory") : spark.session().table("memory")).schema();
    Dataset<Row> loaded = spark.reader(options).schema(schema).load(spark.path(format));
    loaded.createOrReplaceTempView("stored_" + format);
    (isNested ? spark.sql(UNNESTED + format) : loaded).createOrReplaceTempView(format);
  }

  private void writeFiles(Dataset<Row> rows) throws IOException {
    spark.session().conf().set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
    // Small pages give the page index something to skip.
    spark.session().conf().set("parquet.page.row.count.limit", "5");
    spark.session().conf().set("parquet.page.size.row.check.min", "5");
    rows.createOrReplaceTempView("written");
    for (String format : FORMATS) {
      boolean isNested = format.startsWith("nested_");
      Dataset<Row> stored = isNested ? spark.sql(NESTED + "written") : rows;
      stored
          .coalesce(1)
          .write()
          .mode("overwrite")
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
