package io.esqlfed.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizeEstimateIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @ParameterizedTest
  @CsvSource({"a.csv.zst, 600", "a.csv.gz, 40", "gzip-without-extension, 40", "a.csv.gz, 1"})
  void compressedTextIsEstimatedAtItsOwnLength(String name, long megabytes) throws IOException {
    byte[] megabyte = ("k," + "x".repeat(9997) + "\n").repeat(100).getBytes(UTF_8);
    OutputStream file = Files.newOutputStream(spark.folder().resolve(name));
    try (OutputStream out =
        name.endsWith(".zst") ? new ZstdOutputStream(file) : new GZIPOutputStream(file)) {
      out.write("key,note\n".getBytes(UTF_8));
      for (int i = 0; i < megabytes; i++) {
        out.write(megabyte);
      }
    }

    for (DataFrameReader reader :
        List.of(spark.reader(), spark.reader().schema("key string, note string"))) {
      Dataset<Row> data = reader.option("format", "csv").load(spark.path(name));
      assertThat(data.queryExecution().optimizedPlan().stats().sizeInBytes().longValue())
          .isBetween(megabytes * 800_000, megabytes * 1_200_000);
    }
  }
}
