package io.esqlfed.format.parquet;

import static io.esqlfed.format.parquet.ParquetBuilder.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Counter;
import io.esqlfed.format.parquet.convert.TypeFit;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.NameMatching;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests files whose columns differ from the dataset's. */
final class DriftTest {
  private static final byte[] INTS = column("optional int32 v", 1, null);
  private static final byte[] TEXTS = column("optional binary v (STRING)", "x", null);
  private static final byte[] FLAGS = column("optional boolean v", true, null);

  @Test
  void aFileWithNoValueDoesNotAffectTheType() {
    var scan = new Scan(column("optional binary v (STRING)", (Object) null), INTS);

    assertThat(scan.types()).containsExactly("int");
    assertThat(scan.values()).containsExactly(null, 1L, null);
  }

  @Test
  void anEmptyListAffectsTheTypeAndAnAlwaysNullOneDoesNot() {
    String texts = "optional group v (LIST) { repeated binary e (STRING); }";

    assertThat(new Scan(column(texts, (Object) null), INTS).values())
        .containsExactly(null, 1L, null);
    assertThat(new Scan(column(texts, List.of(List.of())), INTS).types())
        .containsExactly("array<string>");
  }

  @Test
  void withoutStatisticsTheRowsTellWhetherAColumnHasAValue() {
    UnaryOperator<byte[]> bare =
        file ->
            ParquetBuilder.withFooter(
                file,
                footer ->
                    footer
                        .getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .unsetStatistics());

    assertThat(new Scan(bare.apply(column("optional boolean v", (Object) null)), INTS).types())
        .containsExactly("int");
    assertThat(new Scan(bare.apply(FLAGS), INTS).types()).containsExactly("string");
  }

  @Test
  void wideFilesWhoseFootersDifferInOneBoundAreNotConfused() {
    String fields =
        IntStream.range(0, 1000)
            .mapToObj("required int32 column%d;"::formatted)
            .collect(Collectors.joining());
    IntFunction<byte[]> file =
        first ->
            new ParquetBuilder(fields)
                .row(IntStream.range(0, 1000).mapToObj(i -> i == 0 ? first : 0).toArray())
                .build();
    byte[] one = file.apply(1);
    var scan = new Scan(one, file.apply(2), one).select("column0");

    assertThat(
            scan.where(
                    new Predicate.Comparison(ColumnPath.of("column0"), Predicate.Operator.EQ, 2L))
                .values())
        .containsExactly(2L);
    assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(2);
  }

  @Test
  void aDeclaredNameThatIsBothAFlatAndANestedFieldIsRefused() {
    byte[] file =
        new ParquetBuilder("required int32 a.b; required group a { required int32 b; }")
            .row(1, List.of(2))
            .build();

    assertThatThrownBy(new Scan(file).declaring("'a.b': {'type': 'long'}")::rows)
        .hasMessageContainingAll("data.parquet", "named a.b");
  }

  @Test
  void anIntegerThatADoubleCannotHoldIsAValueError() {
    var scan =
        new Scan(
            column("required double v", 0.5), column("required int64 v", 1L << 60, (1L << 60) + 1));

    assertThatThrownBy(scan::rows)
        .hasMessageContainingAll("row 2", "1152921504606846977", "double");
  }

  @Test
  void aTypeThatInferenceNeverSawIsAValueError() {
    assertThatThrownBy(new Scan(TEXTS).inferredFrom(INTS)::rows)
        .hasMessageContainingAll("data.parquet", "stores string", "schema_resolution");
    assertThat(new Scan(TEXTS).inferredFrom(INTS).set("error_mode", "skip_row").select().rows())
        .hasSize(1);
  }

  @Test
  void aColumnThatInferenceNeverSawIsUnknownOnlyIfItHoldsAValue() {
    String fields = "optional int32 v; optional int32 extra;";

    assertThat(
            new Scan(new ParquetBuilder(fields).row(1, null).build()).inferredFrom(INTS).values())
        .containsExactly(1L);
    assertThatThrownBy(
            new Scan(new ParquetBuilder(fields).row(1, 2).build()).inferredFrom(INTS)::rows)
        .hasMessageContainingAll("extra", "unknown_fields");
  }

  @Test
  void firstFileWinsNullsWhatItCannotReadWithoutLoss() {
    var scan =
        new Scan(
                INTS,
                TEXTS,
                column("required int64 v", 2L),
                column("required int64 v", (1L << 60) + 1))
            .inferredFrom(column("optional double v"))
            .set("schema_resolution", "first_file_wins");

    assertThat(scan.values()).containsExactly(1.0, null, null, null, 2.0, null);
    assertThat(scan.warnings)
        .extracting(Warning::code)
        .containsExactly("column_nulled", "column_nulled");
  }

  @Test
  void theErrorModeDecidesAboutADeclaredTypeThatAFileCannotGive() {
    Function<String, Scan> under =
        mode -> new Scan(INTS, FLAGS).declaring("'v': {'type': 'date'}").set("error_mode", mode);
    Scan skipping = under.apply("skip_row").select();

    assertThatThrownBy(under.apply("fail_fast")::rows).hasMessageContaining("stores boolean");
    assertThat(under.apply("fail_fast").select().rows()).hasSize(4);
    assertThat(under.apply("null_field").values()).containsExactly(1000L, null, null, null);
    assertThat(skipping.rows()).hasSize(2);
    assertThat(skipping.count(Counter.DROPPED_ROWS)).isEqualTo(2);
  }

  @Test
  void aDeclaredColumnThatAFileLacksIsNullWithAWarning() {
    var scan = new Scan(INTS).declaring("'w': {'type': 'long'}");

    assertThat(scan.values()).containsExactly(null, null);
    assertThat(scan.warnings).extracting(Warning::code).containsExactly("missing_column");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "b", "a,b"})
  void skipRowDropsTheSameRowsWhateverIsSelected(String selected) {
    var builder =
        new ParquetBuilder("required double a; required binary b (STRING);").withRowLimits(70, 300);
    IntStream.range(0, 1000)
        .forEach(row -> builder.row(row % 2 == 0 ? 0.5 : 1.0, row % 5 == 0 ? "x" : "1"));
    var scan =
        new Scan(builder.build())
            .declaring("'a': {'type': 'long'}, 'b': {'type': 'long'}")
            .set("error_mode", "skip_row");

    assertThat(scan.select(selected.split(",", -1)).rows()).hasSize(400);
    assertThat(scan.count(Counter.DROPPED_ROWS)).isEqualTo(600);
  }

  @ParameterizedTest
  @CsvSource({
    "boolean, date, false",
    "int, boolean, false",
    "array<int>, long, false",
    "int, ip, false",
    "int, date, true",
    "string, ip, true",
    "array<int>, keyword, true"
  })
  void planningKnowsWhichTypesCanConvert(String stored, String declared, boolean converts) {
    Column column = new Scan().declaring("'v': {'type': '" + declared + "'}").columns().get(0);

    assertThat(TypeFit.fits(DataType.fromDDL(stored), column, NameMatching.EXACT, false))
        .isEqualTo(converts);
  }
}
