package io.esqlfed.format.parquet;

import static io.esqlfed.filter.Predicate.Operator.EQ;
import static io.esqlfed.filter.Predicate.Operator.GE;
import static io.esqlfed.filter.Predicate.Operator.GT;
import static io.esqlfed.filter.Predicate.Operator.LT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Comparison;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SkippingTest {
  private static final int ONE_GROUP = Integer.MAX_VALUE;

  private static ParquetBuilder thousand(String field, IntFunction<Object> value) {
    var builder = new ParquetBuilder(field + ";");
    IntStream.range(0, 1000).forEach(row -> builder.row(value.apply(row)));
    return builder;
  }

  @Test
  void statisticsRuleOutRowGroups() {
    byte[] file = thousand("required int32 v", row -> row).withRowLimits(100, 100).build();
    var scan = new Scan(file).where(new Comparison(ColumnPath.of("v"), GE, 998L));

    assertThat(scan.values()).containsExactly(998L, 999L);
    assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(9);
    assertThat(scan.count(Counter.ROWS_READ)).isEqualTo(100);
    assertThat(scan.count(Counter.BYTES_SKIPPED)).isGreaterThan(3600);
  }

  @Test
  void statisticsOfANarrowerTypeServeTheWidenedColumn() {
    byte[] ints = thousand("required int32 v", row -> row).withRowLimits(100, 100).build();
    var scan =
        new Scan(ints, ParquetBuilder.column("required double v", 0.25))
            .where(new Comparison(ColumnPath.of("v"), LT, 0.5));

    assertThat(scan.values()).containsExactly(0.0, 0.25);
    assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(9);
  }

  @Test
  void aPageIndexRulesOutPages() {
    byte[] file = thousand("required int32 v", row -> row).withRowLimits(100, ONE_GROUP).build();
    var scan = new Scan(file).where(new Comparison(ColumnPath.of("v"), EQ, 550L));

    assertThat(scan.values()).containsExactly(550L);
    assertThat(scan.count(Counter.PAGE_ROWS_SKIPPED)).isEqualTo(900);
  }

  @Test
  void aDictionaryRulesOutAValueWithinTheBounds() {
    byte[] file = thousand("required binary v (STRING)", row -> row % 2 == 0 ? "a" : "z").build();
    var scan =
        new Scan(file).where(new Comparison(ColumnPath.of("v"), EQ, UTF8String.fromString("m")));

    assertThat(scan.rows()).isEmpty();
    assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INT",
        "LONG",
        "UNSIGNED_INT",
        "UNSIGNED_LONG",
        "INT_DECIMAL",
        "DOUBLE",
        "STRING",
        "ID"
      })
  void aBloomFilterRulesOutAValueWithinTheBounds(Scalar type) {
    var builder = new ParquetBuilder("required " + type.declare("v"));
    Stream.of(-4L, 2L, 4L).forEach(number -> builder.row(type.of(number).stored()));
    byte[] file =
        builder.with(writer -> writer.withDictionaryEncoding(false)).withBloomFilters().build();
    var absent = new Scan(file).where(new Comparison(ColumnPath.of("v"), EQ, type.of(3).read()));

    assertThat(absent.rows()).isEmpty();
    assertThat(absent.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(1);
    assertThat(
            new Scan(file).where(new Comparison(ColumnPath.of("v"), EQ, type.of(-4).read())).rows())
        .hasSize(1);
  }

  @Test
  void aNaNThatStatisticsLeaveOutIsStillFound() {
    byte[] one = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putDouble(1).array();
    byte[] file =
        withStatistics(
            ParquetBuilder.column("required double v", 1.0, Double.NaN),
            statistics -> statistics.setMin_value(one).setMax_value(one));

    assertThat(new Scan(file).where(new Comparison(ColumnPath.of("v"), GT, 5.0)).values())
        .containsExactly(Double.NaN);
    assertThat(new Scan(file).aggregate(new Aggregate(Aggregate.Operation.MAX, 0))).isEmpty();
  }

  @Test
  void oldStatisticsInSignedOrderAreIgnoredForText() {
    byte[] file =
        withStatistics(
            ParquetBuilder.column("required binary v (STRING)", "é", "aé", "aa"),
            statistics -> {
              statistics.clear();
              statistics.setMin("aa".getBytes(UTF_8)).setMax("aa".getBytes(UTF_8));
            });

    assertThat(
            new Scan(file)
                .where(new Comparison(ColumnPath.of("v"), EQ, UTF8String.fromString("é")))
                .values())
        .containsExactly("é");
  }

  @Test
  void aValueThatBecomesNullIsFoundByIsNull() {
    byte[] file = ParquetBuilder.column("required double v", 1.0, 1.5, 2.0);
    var scan = new Scan(file).declaring("'v': {'type': 'long'}").set("error_mode", "null_field");

    assertThat(scan.where(new Predicate.IsNull(ColumnPath.of("v"), false)).rows()).hasSize(1);
  }

  @Test
  void aFilterFindsAFlatColumnWithADotInItsName() {
    byte[] file = ParquetBuilder.column("required int32 a.b", 1, 2);

    assertThat(new Scan(file).where(new Comparison(ColumnPath.of("a.b"), EQ, 2L)).values())
        .containsExactly(2L);
  }

  @Test
  void aFooterAnswersTheRowGroupsThatHaveStatisticsAndLeavesTheRest() {
    byte[] file =
        ParquetBuilder.withFooter(
            thousand("optional int32 v", row -> row % 10 == 0 ? null : row)
                .withRowLimits(100, 100)
                .build(),
            footer ->
                footer
                    .getRow_groups()
                    .subList(8, 10)
                    .forEach(group -> group.getColumns().get(0).getMeta_data().unsetStatistics()));

    Aggregate[] aggregates = {
      new Aggregate(Aggregate.Operation.ROWS, -1),
      new Aggregate(Aggregate.Operation.COUNT, 0),
      new Aggregate(Aggregate.Operation.MIN, 0),
      new Aggregate(Aggregate.Operation.MAX, 0)
    };
    byte[] complete =
        thousand("optional int32 v", row -> row % 10 == 0 ? null : row)
            .withRowLimits(100, 100)
            .build();
    assertThat(new Scan(complete).aggregate(aggregates).orElseThrow())
        .containsExactly(1000L, 900L, 1L, 999L);
    assertThat(new Scan(file).aggregate(aggregates)).isEmpty();
  }

  @Test
  void aFooterDoesNotCountRowsThatSkipRowMayDrop() {
    var rows = new Aggregate(Aggregate.Operation.ROWS, -1);
    Function<Long, Scan> scan =
        value ->
            new Scan(ParquetBuilder.column("required int64 v", 1L, value))
                .declaring("'v': {'type': 'integer'}")
                .set("error_mode", "skip_row");

    assertThat(scan.apply(5L).aggregate(rows).orElseThrow()).containsExactly(2L);
    assertThat(scan.apply(5_000_000_000L).aggregate(rows)).isEmpty();
  }

  @Test
  void twoOfTwentyColumnsFetchUnderAFifthOfTheFileInOneCallAfterTheFooter() {
    var scan = new Scan(twentyColumns()).remote(true).select("c3", "c11");

    assertThat(scan.rows()).hasSize(8000);
    MemoryFile file = scan.files.get(0);
    assertThat(file.fetched)
        .isLessThan(file.length() / 5)
        .isEqualTo(scan.count(Counter.BYTES_READ));
    assertThat(file.calls).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyThePagesOfMatchingRowsAreFetched(boolean remote) {
    var scan =
        new Scan(twentyColumns())
            .remote(remote)
            .where(new Comparison(ColumnPath.of("c0"), EQ, 4321L));

    assertThat(scan.values()).containsExactly(4321L);
    assertThat(scan.files.get(0).fetched).isLessThan(scan.files.get(0).length() / 8);
  }

  @Test
  void aHugeRemoteRowGroupIsFetchedInAFewBoundedParts() {
    var builder = new ParquetBuilder("required int32 n; required binary v;");
    byte[] value = new byte[100_000];
    IntStream.range(0, 900).forEach(row -> builder.row(row, value));
    var scan =
        new Scan(
            builder
                .with(writer -> writer.withDictionaryEncoding(false))
                .withRowLimits(10, ONE_GROUP)
                .build());

    assertThat(
            scan.remote(true)
                .select("n")
                .where(new Comparison(ColumnPath.of("v"), GE, UTF8String.EMPTY_UTF8))
                .values())
        .isEqualTo(IntStream.range(0, 900).mapToObj(Long::valueOf).toList());
    assertThat(scan.files.get(0).largestCall).isLessThan(66 << 20);
    assertThat(scan.files.get(0).calls).isLessThan(8);
  }

  private static byte[] twentyColumns() {
    var random = new Random(1);
    var builder =
        new ParquetBuilder(
            IntStream.range(0, 20)
                .mapToObj("required int64 c%d;"::formatted)
                .collect(Collectors.joining()));
    for (long row = 0; row < 8000; row++) {
      builder.row(Stream.concat(Stream.of(row), random.longs(19).boxed()).toArray());
    }
    return builder.withRowLimits(500, ONE_GROUP).build();
  }

  private static byte[] withStatistics(
      byte[] file, Consumer<org.apache.parquet.format.Statistics> change) {
    return ParquetBuilder.withFooter(
        file,
        footer -> {
          var chunk = footer.getRow_groups().get(0).getColumns().get(0);
          chunk.setColumn_index_offset(0);
          change.accept(chunk.getMeta_data().getStatistics());
        });
  }
}
