package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static io.esqlfed.e2e.SparkExtension.metrics;
import static io.esqlfed.e2e.SparkExtension.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.parquet.ParquetBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each file is about 4 MB of bad rows. */
class EarlyStopIT {
  private static final int BAD_ROWS = 200_000;
  private static final String MAPPINGS =
      "{\"dynamic\": false, \"properties\": {\"n\": {\"type\": \"long\"}}}";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.ndjson", "a.parquet"})
  void theFirstRejectsCostTheStartOfTheFile(String name) throws IOException {
    long size = Files.size(write(name));
    Dataset<Row> first = spark.load(name, "mappings", MAPPINGS, "inspect", "rejects").limit(10);

    assertThat(rows(first)).hasSize(10);
    assertThat(metrics(first).get("bytes_read")).isBetween(1L, size / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.ndjson", "a.parquet"})
  void aBudgetEndsTheScanWithinAFewBatches(String name) {
    write(name);
    Dataset<Row> data =
        spark.load(name, "mappings", MAPPINGS, "error_mode", "skip_row", "max_errors", "10");

    Matcher met = Pattern.compile("(\\d+) so far").matcher(failure(data::collect));
    assertThat(met.find()).isTrue();
    assertThat(Long.parseLong(met.group(1))).isBetween(11L, 10_000L);
  }

  private Path write(String name) {
    if (name.endsWith(".csv")) {
      return spark.write(name, "n,s\n" + "1,\"text\" after quotes\n".repeat(BAD_ROWS));
    } else if (name.endsWith(".ndjson")) {
      return spark.write(name, "this is not an object\n".repeat(BAD_ROWS));
    }
    var builder =
        new ParquetBuilder("optional binary n (STRING);")
            .with(writer -> writer.withDictionaryEncoding(false).withPageSize(1 << 16));
    for (int row = 0; row < BAD_ROWS; row++) {
      builder.row("this is no number");
    }
    return spark.write(name, builder.build());
  }
}
