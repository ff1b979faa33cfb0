package io.esqlfed.e2e;

import static io.esqlfed.e2e.SparkExtension.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.parquet.ParquetBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplacedFilesIT {
  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void aReplacementOfTheSameSizeAndTimeGivesItsOwnMaximum() throws IOException {
    Path file = spark.write("a.parquet", new ParquetBuilder("required int64 n;").row(1L).build());
    spark.load("a.parquet");
    assertThat(spark.rows("SELECT max(n) FROM t")).containsExactly("1");

    Path next = spark.write("next", new ParquetBuilder("required int64 n;").row(2L).build());
    assertThat(next).hasSize(Files.size(file));
    Files.setLastModifiedTime(next, Files.getLastModifiedTime(file));
    Files.move(next, file, StandardCopyOption.REPLACE_EXISTING);

    spark.load("a.parquet");
    assertThat(spark.rows("SELECT max(n) FROM t")).containsExactly("2");
  }

  @Test
  void aFileOverwrittenInMidScanFailsByName() {
    String file = spark.write("a.csv", "n\n" + "1234567\n".repeat(200_000)).toString();
    ForeachPartitionFunction<Row> overwrite =
        rows -> {
          assertThat(rows.hasNext()).isTrue();
          Files.writeString(Path.of(file), "a,b,c,d\n".repeat(300_000));
          drain(rows);
        };

    assertThat(failure(() -> spark.load("a.csv").foreachPartition(overwrite)))
        .startsWith(file + " changed");
  }

  @Test
  void theAdviceForAGrowingFileWorks() {
    spark.write("done.csv", "n\n1\n");
    String file = spark.write("live.csv", "n\n" + "1234567\n".repeat(200_000)).toString();
    ForeachPartitionFunction<Row> append =
        rows -> {
          assertThat(rows.hasNext()).isTrue();
          Files.writeString(Path.of(file), "2\n", StandardOpenOption.APPEND);
          drain(rows);
        };
    String exclusions = "[\"**/live.csv\"]";

    assertThat(failure(() -> spark.load("*.csv").foreachPartition(append)))
        .contains("file_exclusions=" + exclusions);
    Dataset<Row> others = spark.load("*.csv", "file_exclusions", exclusions);
    others.foreachPartition(append);
    assertThat(SparkExtension.rows(others)).containsExactly("1");
  }

  private static void drain(Iterator<Row> rows) {
    rows.forEachRemaining(row -> {});
  }
}
