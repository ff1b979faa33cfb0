package io.esqlfed.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.CancellingFile.Signal;
import io.esqlfed.format.parquet.ParquetBuilder;
import io.esqlfed.read.ScanListener;
import io.esqlfed.read.Scans;
import io.esqlfed.read.SplitReader;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each file has 8 MB, and the read is cancelled after the first mebibyte. */
class CancellationTest {
  private static final String VALUE = "v".repeat(100);
  private static final int ROWS = 80_000;
  private static final DatasetDefinition DEFINITION =
      DatasetDefinition.of(Map.of("resource", "a.csv"));

  @AfterEach
  void reset() {
    CancellingFile.reset();
  }

  @ParameterizedTest
  @CsvSource({
    "CSV, TASK_KILLED",
    "NDJSON, TASK_KILLED",
    "PARQUET, TASK_KILLED",
    "PARQUET, THREAD_INTERRUPTED"
  })
  void aScanWhoseFilterMatchesNothingStops(Format format, Signal signal) throws IOException {
    CancellingFile file = file(format, signal);
    var spec =
        Scans.spec(
            Scans.context(DEFINITION),
            format,
            List.of(Column.declared("s", DataTypes.StringType)),
            StructType.fromDDL("s string"),
            new Predicate.Comparison(
                ColumnPath.of("s"), Predicate.Operator.EQ, UTF8String.fromString("m")),
            Long.MAX_VALUE);
    try (var reader =
        new SplitReader(reader(format), spec, ScanListener.ofWarnings(warning -> {}))) {
      reader.open(file, Scans.split(file, 0, file.length()), Scans.NO_CONSTANTS);
      assertThatThrownBy(
              () -> {
                while (reader.next()) {
                  assertThat(reader.batch().numRows()).isZero();
                }
              })
          .isInstanceOf(CancellationException.class);
    }
    assertThat(file.bytesAfterCancel()).isBetween(0L, 1L << 20);
  }

  @ParameterizedTest
  @CsvSource({"CSV, TASK_KILLED", "CSV, THREAD_INTERRUPTED", "NDJSON, TASK_KILLED"})
  void inferenceStops(Format format, Signal signal) {
    CancellingFile file = file(format, signal);
    var everything = new Sample(Long.MAX_VALUE, 0, false, false, List.of(), NameMatching.EXACT);

    assertThatThrownBy(() -> reader(format).inspect(file, everything))
        .isInstanceOf(CancellationException.class);
    assertThat(file.bytesAfterCancel()).isBetween(0L, 1L << 20);
  }

  private static FileFormat reader(Format format) {
    return FileFormat.of(format, Scans.context(DEFINITION));
  }

  private static CancellingFile file(Format format, Signal signal) {
    byte[] content =
        switch (format) {
          case PARQUET -> parquet();
          case NDJSON -> ("{\"s\":\"" + VALUE + "\"}\n").repeat(ROWS).getBytes(UTF_8);
          default -> ("s\n" + (VALUE + "\n").repeat(ROWS)).getBytes(UTF_8);
        };
    return new CancellingFile(BytesInMemory.of("a", content), signal);
  }

  private static byte[] parquet() {
    var builder =
        new ParquetBuilder("optional binary s (STRING);")
            .with(writer -> writer.withDictionaryEncoding(false).withPageSize(1 << 16));
    for (int row = 0; row < ROWS; row++) {
      builder.row((row % 2 == 0 ? "a" : "z") + VALUE);
    }
    return builder.build();
  }
}
