package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes random DataFrames with Spark's writers, and expects the same rows back. */
class SparkWritersIT {
  private static final int ROUNDS = Integer.getInteger("esqlfed.rounds", 2);

  /** Each holds options that both Spark's writer and its reader take. */
  private static final List<Map<String, String>> CSV_OPTIONS =
      List.of(
          Map.of("header", "true"),
          Map.of("header", "false", "sep", ";"),
          Map.of("header", "true", "escape", "\"", "nullValue", "\\N"),
          Map.of(
              "header", "false", "sep", "\t", "escape", "\\", "quoteAll", "true", "nullValue", "-"),
          Map.of(
              "header",
              "true",
              "dateFormat",
              "dd.MM.yyyy",
              "timestampFormat",
              "MM/dd/yyyy HH:mm:ss.SSS",
              "timeZone",
              "+05:30"));

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @CsvSource({
    "csv, none",
    "csv, gzip",
    "csv, bzip2",
    "csv, snappy",
    "csv, lz4",
    "csv, deflate",
    "json, none",
    "json, gzip",
    "json, bzip2",
    "json, snappy",
    "json, lz4",
    "json, deflate",
    "parquet, none",
    "parquet, snappy",
    "parquet, gzip",
    "parquet, zstd",
    "parquet, lz4"
  })
  void theRowsComeBack(String format, String codec) {
    var frames = new RandomFrames(new Random((format + codec).hashCode()), !format.equals("csv"));
    for (int round = 0; round < ROUNDS; round++) {
      StructType schema = frames.struct(format.equals("csv") ? 0 : 3);
      Dataset<Row> written =
          spark
              .session()
              .createDataFrame(
                  Stream.generate(() -> frames.row(schema)).limit(60).toList(), schema);
      Map<String, String> options = format.equals("csv") ? frames.pick(CSV_OPTIONS) : Map.of();
      String path = spark.path("d" + round);
      written
          .write()
          .format(format)
          .options(options)
          .option("compression", codec)
          .option("ignoreLeadingWhiteSpace", false)
          .option("ignoreTrailingWhiteSpace", false)
          .save(path);

      Dataset<Row> declared =
          spark.reader("multiLine", "true").options(options).schema(schema).load(path);
      assertThat(asJson(declared))
          .as("%s with %s", schema.toDDL(), options)
          .containsExactlyInAnyOrderElementsOf(asJson(written));
      if (format.equals("parquet")) {
        Dataset<Row> inferred = spark.reader().load(path);
        assertThat(inferred.schema().catalogString()).isEqualTo(schema.catalogString());
        assertThat(asJson(inferred)).containsExactlyInAnyOrderElementsOf(asJson(written));
      }
    }
  }

  private static List<String> asJson(Dataset<Row> data) {
    return rows(data.selectExpr("to_json(struct(*), map('ignoreNullFields', 'false'))"));
  }
}
