package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.parquet.ParquetBuilder;
import io.esqlfed.format.parquet.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares reading Parquet through esqlfed with Spark's own reader. */
final class ParquetIT {
  /** Each list holds types that widen to one another and that Spark's reader supports. */
  private static final List<List<Scalar>> DRIFTS =
      List.of(
          List.of(Scalar.BYTE, Scalar.INT, Scalar.UNSIGNED_INT, Scalar.LONG),
          List.of(Scalar.INT, Scalar.FLOAT, Scalar.DOUBLE),
          List.of(
              Scalar.INT,
              Scalar.UNSIGNED_LONG,
              Scalar.INT_DECIMAL,
              Scalar.FIXED_DECIMAL,
              Scalar.WIDE_DECIMAL),
          List.of(Scalar.DATE, Scalar.MILLIS, Scalar.LOCAL_MICROS, Scalar.INT96),
          List.of(Scalar.STRING, Scalar.LONG));

  private static final List<String> FILTERS =
      List.of(
          "v = %s",
          "v < %s",
          "v >= %s",
          "v IN (%s, %s)",
          "v BETWEEN %s AND %s",
          "NOT v > %s",
          "v = %s OR v IS NULL",
          "v <= %s AND n > 300");

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void filtersOverDriftingFilesGiveWhatSparksReaderDoesWithNoPushdown() {
    // Spark's reader is the reference only for decoding: its own skipping loses NaN.
    spark.session().conf().set("spark.sql.parquet.filterPushdown", "false");
    var random = new Random(61);
    long skipped = 0;
    for (int round = 0; round < DRIFTS.size() * 2; round++) {
      List<Scalar> types = DRIFTS.get(round % DRIFTS.size());
      List<Path> files = new ArrayList<>();
      for (int file = 0; file < 2; file++) {
        files.add(
            spark.write(
                round + "/" + file + ".parquet",
                wandering(types.get(random.nextInt(types.size())), random)));
      }
      Dataset<Row> ours = spark.load(round + "/*.parquet");
      String type = ours.schema().apply("v").dataType().sql();
      Dataset<Row> theirs =
          files.stream()
              .map(
                  file ->
                      spark
                          .session()
                          .read()
                          .schema(spark.reader().load(file.toString()).schema())
                          .parquet(file.toString()))
              .map(file -> file.selectExpr("CAST(v AS " + type + ") v", "n"))
              .reduce(Dataset::union)
              .orElseThrow();
      List<String> texts = rows(theirs.where("v IS NOT NULL").selectExpr("CAST(v AS STRING)"));
      Supplier<String> literal =
          () -> "CAST('" + texts.get(random.nextInt(texts.size())) + "' AS " + type + ")";

      for (int query = 0; query < 2; query++) {
        String filter =
            FILTERS.get(random.nextInt(FILTERS.size())).formatted(literal.get(), literal.get());
        Dataset<Row> filtered = ours.where(filter);
        assertThat(sorted(filtered)).as(filter).isEqualTo(sorted(theirs.where(filter)));
        skipped += metrics(filtered).get("row_groups_skipped");
      }
    }
    assertThat(skipped).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"INT96, LEGACY", "TIMESTAMP_MICROS, LEGACY", "TIMESTAMP_MILLIS, CORRECTED"})
  void whatSparkWroteIsReadAsSparkReadsIt(String timestamps, String calendar) {
    var conf = spark.session().conf();
    conf.set("spark.sql.session.timeZone", "America/Los_Angeles");
    conf.set("spark.sql.parquet.outputTimestampType", timestamps);
    conf.set("spark.sql.parquet.datetimeRebaseModeInWrite", calendar);
    conf.set("spark.sql.parquet.int96RebaseModeInWrite", calendar);
    conf.set("spark.sql.parquet.writeLegacyFormat", calendar.equals("LEGACY"));
    spark
        .sql(
            """
            SELECT date_add(DATE '0001-01-01', CAST(id * 373 AS INT)) d,
              timestamp_seconds(-62135000000 + id * 32199991) t, CAST(id / 7 AS DECIMAL(12, 3)) price,
              IF(id % 5 = 0, NULL, array(named_struct('k', id, 'tags', array('a', NULL)))) items,
              map(CAST(id AS STRING), array(id, -id)) lookup
            FROM range(0, 2000, 1, 1)""")
        .write()
        .parquet(spark.path("out"));

    assertThat(rows(spark.load("out/*.parquet")))
        .hasSize(2000)
        .isEqualTo(rows(spark.session().read().parquet(spark.path("out"))));
  }

  @Test
  void whatDuckDbWroteIsReadWithItsStructsInferredOrDeclared() {
    DuckParquet.write(
        spark,
        "a.parquet",
        "SELECT range n, CASE WHEN range % 2 = 0 THEN {'id': range, 'tags': ['x']} END u FROM range(10000)");

    spark.load("a.parquet");
    assertThat(spark.rows("SELECT count(*), count(u.id), max(u.id) FROM t"))
        .containsExactly("10000|5000|9998");
    assertThat(spark.rows("SELECT count(*) FROM t WHERE u.id IS NULL")).containsExactly("5000");
    Dataset<Row> declared =
        spark.reader().schema("n INT, u STRUCT<id: STRING>").load(spark.path("a.parquet"));
    assertThat(rows(declared.where("n IN (7, 8)"))).containsExactly("7|null", "8|[8]");
  }

  @Test
  void theBloomFiltersAndDictionariesOfDuckDbHideNoRowOfAnyType() {
    List<String> types =
        List.of(
            "TINYINT",
            "SMALLINT",
            "INT",
            "BIGINT",
            "UTINYINT",
            "UINTEGER",
            "UBIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(4,1)",
            "DECIMAL(15,1)",
            "DECIMAL(30,1)",
            "VARCHAR");
    String numbers =
        IntStream.range(0, types.size())
            .mapToObj(i -> "CAST(k AS %s) c%d".formatted(types.get(i), i))
            .collect(Collectors.joining(", "));
    String id = "00112233-4455-6677-8899-aabbccddee";
    DuckParquet.write(
        spark,
        "a.parquet",
        "SELECT %s, DATE '1970-01-01' + k::INT d, ('%s' || k)::UUID id FROM (SELECT 10 + range %% 4 * 10 k FROM range(4000))"
            .formatted(numbers, id));
    spark.load("a.parquet");
    String all =
        IntStream.range(0, types.size())
            .mapToObj("c%d = '20'"::formatted)
            .collect(Collectors.joining(" AND "));

    assertThat(
            spark.rows(
                "SELECT count(*) FROM t WHERE %s AND d = DATE '1970-01-21' AND id = '%s20'"
                    .formatted(all, id)))
        .containsExactly("1000");
    Dataset<Row> absent = spark.sql("SELECT c0 FROM t WHERE c3 = 25");
    assertThat(rows(absent)).isEmpty();
    assertThat(metrics(absent)).containsEntry("row_groups_skipped", 1L);
  }

  private static byte[] wandering(Scalar type, Random random) {
    var builder =
        new ParquetBuilder("optional " + type.declare("v") + " required int64 n;")
            .withRowLimits(50, 200);
    long number = random.nextInt(300) - 200L;
    for (long row = 0; row < 800; row++) {
      number += random.nextInt(4) == 0 ? 1 : 0;
      builder.row(row % 400 < 20 ? null : type.of(number).stored(), row);
    }
    return builder.build();
  }

  private static List<String> sorted(Dataset<Row> data) {
    return rows(data).stream().sorted().toList();
  }
}
