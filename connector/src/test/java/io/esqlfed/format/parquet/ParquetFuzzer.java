package io.esqlfed.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.EsqlfedException;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Aggregate;
import io.esqlfed.schema.Column;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;

/** Fuzzes footers, indexes, pages and encodings by reading any bytes as a Parquet file. */
public final class ParquetFuzzer {
  /** A few valid bytes can hold billions of equal rows, which would not fit in memory. */
  private static final long MOST_ROWS = 5000;

  private ParquetFuzzer() {}

  /** Seeds are small and lack checksums, which would stop each changed page before its decoder. */
  public static List<byte[]> seeds() {
    var random = new Random(51);
    return Stream.generate(() -> smallFile(random)).limit(80).toList();
  }

  public static void fuzzerTestOneInput(byte[] file) {
    try {
      Scan scan = scan(file);
      var count = scan.aggregate(new Aggregate(Aggregate.Operation.ROWS, -1));
      if (count.isEmpty() || (Long) count.get().get(0) <= MOST_ROWS) {
        check(scan, file);
      }
    } catch (EsqlfedException refused) {
      assertThat(refused).hasMessageContaining("data.parquet");
    }
  }

  private static void check(Scan scan, byte[] file) {
    List<List<Object>> whole = scan.rows();
    // The footer decides which split a row group belongs to, so their order may change.
    assertThat(counted(scan(file).remote(true).inSplitsOf(1 + file.length / 3).rows()))
        .as("the rows in three splits")
        .isEqualTo(counted(whole));
    for (Column column : scan.columns()) {
      if (column.type().equals(DataTypes.LongType)) {
        // Changed statistics may be wrong, so a filtered scan only has to avoid crashing.
        scan.where(new Predicate.Comparison(column.path(), Predicate.Operator.EQ, 20L)).rows();
      }
    }
  }

  private static Scan scan(byte[] file) {
    return new Scan(file)
        .set("flatten", Boolean.toString(file.length % 2 == 0))
        .set("error_mode", "null_field");
  }

  private static Map<List<Object>, Long> counted(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  private static byte[] smallFile(Random random) {
    List<RandomField> shapes = List.of(RandomField.any(random, 2));
    var builder =
        new ParquetBuilder(RandomField.declareAll(shapes) + " required int64 n;")
            .withAnyLayout(random);
    for (long row = 0; row < 30; row++) {
      builder.row(((List<?>) RandomField.valuesOf(shapes, random, 0.2).stored()).get(0), row);
    }
    return builder
        .with(writer -> writer.withPageWriteChecksumEnabled(false).withPageRowCountLimit(15))
        .build();
  }
}
