package io.esqlfed.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate.Comparison;
import io.esqlfed.filter.Predicate.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One row group has many short rows, and then 100 MB in a few long ones. */
class LongRowsTest {
  private static final int SHORT_ROWS = 20_000;
  private static final int ROWS = SHORT_ROWS + 500;
  private static final String PADDING = "x".repeat(200_000);

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, optional binary s (STRING);, true",
    "PARQUET_2_0, optional binary s (STRING);, false",
    "PARQUET_1_0, repeated binary s (STRING);, false",
    "PARQUET_2_0, repeated binary s (STRING);, true"
  })
  void aBatchHoldsOnlySomeOfTheLongRows(WriterVersion version, String field, boolean isIndexed) {
    boolean isList = field.startsWith("repeated");
    var builder =
        new ParquetBuilder("required int64 n; optional int64 third; " + field)
            .withRowLimits(version == WriterVersion.PARQUET_1_0 ? 30 : 1000, Integer.MAX_VALUE)
            .with(
                writer ->
                    writer
                        .withWriterVersion(version)
                        .withDictionaryEncoding(false)
                        .withCompressionCodec(CompressionCodecName.ZSTD));
    for (int row = 0; row < ROWS; row++) {
      Object value = isList ? List.of(text(row), "") : text(row);
      builder.row((long) row, row % 3 == 0 ? null : (Object) (row % 3L), value);
    }
    byte[] file = isIndexed ? builder.build() : withoutIndexes(builder.build());

    var all = new Scan(file);
    assertRows(all, IntStream.range(0, ROWS), isList);
    var thirds =
        new Scan(file).remote(true).where(new Comparison(ColumnPath.of("third"), Operator.EQ, 1L));
    assertRows(thirds, IntStream.range(0, ROWS).filter(row -> row % 3 == 1), isList);
    if (!isList) {
      var byText =
          new Scan(file)
              .where(new Comparison(ColumnPath.of("s"), Operator.GT, UTF8String.fromString("x")));
      assertRows(byText, IntStream.range(SHORT_ROWS, ROWS), false);
    }
  }

  private static void assertRows(Scan scan, IntStream wanted, boolean isList) {
    int[] numbers = wanted.toArray();
    List<List<Object>> rows = scan.rows();
    assertThat(rows).hasSize(numbers.length);
    for (int i = 0; i < numbers.length; i++) {
      long n = numbers[i];
      Object text = UTF8String.fromString(text(numbers[i]));
      Object value = isList ? List.of(List.of(text), List.of(UTF8String.EMPTY_UTF8)) : text;
      assertThat(rows.get(i).equals(Arrays.asList(n, n % 3 == 0 ? null : n % 3, value)))
          .as("row %s is right", n)
          .isTrue();
    }
    int start = 0;
    for (int size : scan.batchSizes) {
      assertThat(Arrays.stream(numbers, start, start + size).filter(n -> n >= SHORT_ROWS).count())
          .isLessThan(160);
      start += size;
    }
  }

  private static String text(int row) {
    return (row < SHORT_ROWS ? "" : PADDING) + row;
  }

  private static byte[] withoutIndexes(byte[] file) {
    return ParquetBuilder.withFooter(
        file,
        footer ->
            footer.getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .forEach(
                    chunk -> {
                      chunk.unsetOffset_index_offset();
                      chunk.unsetColumn_index_offset();
                    }));
  }
}
