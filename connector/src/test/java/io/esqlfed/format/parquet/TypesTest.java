package io.esqlfed.format.parquet;

import static io.esqlfed.format.parquet.ParquetBuilder.column;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Counter;
import io.esqlfed.time.ParsedTimestamp;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

final class TypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "optional int32 v (INTEGER(8,false)); | smallint",
        "optional int32 v (INTEGER(16,false)); | int",
        "optional int32 v (INTEGER(32,false)); | bigint",
        "optional int64 v (INTEGER(64,false)); | decimal(20,0)",
        "optional int32 v (TIME(MILLIS,true)); | string",
        "optional int64 v (TIMESTAMP(NANOS,false)); | timestamp_ntz",
        "optional int96 v; | timestamp",
        "optional binary v (ENUM); | string",
        "optional binary v (DECIMAL(50,2)); | string",
        "optional fixed_len_byte_array(12) v (INTERVAL); | string",
        "repeated int32 v; | array<int>",
        "repeated group v { optional int32 a; } | array<struct<a:int>>",
        "optional group v (LIST) { repeated int32 e; } | array<int>",
        "optional group v (LIST) { repeated group e { optional int32 a; optional int32 b; } } | array<struct<a:int,b:int>>",
        "optional group v (LIST) { repeated group array { optional int32 a; } } | array<struct<a:int>>",
        "optional group v (LIST) { repeated group v_tuple { optional int32 a; } } | array<struct<a:int>>",
        "optional group v (LIST) { repeated group bag { optional int32 a; } } | array<int>",
        "optional group v (LIST) { repeated group array (LIST) { repeated int32 array; } } | array<array<int>>",
        "optional group v (MAP_KEY_VALUE) { repeated group map { required int32 k; optional float x; } } | map<int,float>",
        "optional group v (MAP) { repeated group key_value { required int32 key; } } | array<int>",
      })
  void aFieldHasItsExactSparkType(String field, String type) {
    assertThat(new Scan(new ParquetBuilder(field).build()).types()).containsExactly(type);
  }

  @Test
  void listsInTheOldLayoutsKeepTheirEmptiesAndNulls() {
    byte[] file =
        new ParquetBuilder("repeated int32 bare; optional group two (LIST) { repeated int32 e; }")
            .row(List.of(1, 2), null)
            .row(List.of(), List.of(List.of()))
            .row(List.of(3), List.of(List.of(4, 5)))
            .build();

    assertThat(new Scan(file).rows())
        .hasToString("[[[[1], [2]], null], [[], []], [[[3]], [[4], [5]]]]");
  }

  @Test
  void float16IsFloatWhereTheParquetLibraryKnowsItAndRefusedByNameElsewhere() {
    byte[] file =
        ParquetBuilder.withFooter(
            column(
                "required fixed_len_byte_array(2) v",
                new byte[] {0, 0x3E},
                new byte[] {1, (byte) 0x80},
                new byte[] {0, 0x7C}),
            footer -> footer.getSchema().get(1).setLogicalType(LogicalType.UUID(new UUIDType())));
    // Not every library version can write FLOAT16. It is logical type 15, and UUID is 14.
    file[new String(file, ISO_8859_1).indexOf("ì\0\0")] = (byte) 0xFC;

    if (LogicalType._Fields.findByName("FLOAT16") == null) {
      assertThatThrownBy(new Scan(file)::rows).hasMessageContainingAll("FLOAT16", "Spark 4");
    } else {
      assertThat(new Scan(file).values()).containsExactly(1.5, -0x1p-24, Double.POSITIVE_INFINITY);
    }
  }

  @Test
  void legacyLz4IsReadWithoutHadoopsFramesToo() {
    byte[] file =
        ParquetBuilder.withFooter(
            new ParquetBuilder("required binary v (STRING);")
                .row("ab".repeat(50))
                .with(writer -> writer.withCompressionCodec(CompressionCodecName.LZ4_RAW))
                .build(),
            footer ->
                footer
                    .getRow_groups()
                    .get(0)
                    .getColumns()
                    .get(0)
                    .getMeta_data()
                    .setCodec(CompressionCodec.LZ4));

    assertThat(new Scan(file).values()).containsExactly("ab".repeat(50));
  }

  @Test
  void aDecimalTooWideForSparkIsItsText() {
    byte[] unscaled = BigInteger.TEN.pow(45).negate().toByteArray();

    assertThat(new Scan(column("required binary v (DECIMAL(50,2))", (Object) unscaled)).values())
        .containsExactly("-1" + "0".repeat(43) + ".00");
  }

  @Test
  void nanosecondsAreAnErrorUnlessTheColumnIsDeclared() {
    for (byte[] file :
        List.of(
            column("required int64 v (TIMESTAMP(NANOS,true))", 1_001L),
            column("required int96 v", (Object) Scalar.int96(1_001)))) {
      assertThatThrownBy(() -> new Scan(file).rows())
          .hasMessageContainingAll("row 1", "date_nanos", "00:00:00.000001001Z");
      assertThat(new Scan(file).declaring("'v': {'type': 'date_nanos'}").values())
          .containsExactly(1L);
      assertThat(new Scan(file).declaring("'v': {'type': 'long'}").values())
          .containsExactly(1_001L);
    }
  }

  @ParameterizedTest
  @CsvSource({"2.4.8, , true", "3.5.1, legacyDateTime, true", "3.5.1, , false"})
  void datesThatSparkWroteInTheJulianCalendarKeepTheirDay(
      String version, String flag, boolean isJulian) {
    LocalDate day = LocalDate.of(1000, 1, 1);
    // The Julian calendar is five days behind in that century.
    long stored = day.toEpochDay() + (isJulian ? 5 : 0);
    byte[] file =
        ParquetBuilder.withFooter(
            new ParquetBuilder(
                    "required int32 d (DATE); required int64 t (TIMESTAMP(MICROS,true));")
                .row((int) stored, stored * ParsedTimestamp.MICROS_PER_DAY + 7)
                .build(),
            footer -> {
              footer.addToKey_value_metadata(
                  new KeyValue("org.apache.spark.version").setValue(version));
              footer.addToKey_value_metadata(
                  new KeyValue("org.apache.spark.timeZone").setValue("UTC"));
              footer.addToKey_value_metadata(new KeyValue("org.apache.spark." + flag));
            });

    assertThat(
            new Scan(file)
                .where(
                    new Predicate.Comparison(
                        ColumnPath.of("d"), Predicate.Operator.EQ, day.toEpochDay()))
                .rows())
        .containsExactly(
            List.of(day.toEpochDay(), day.toEpochDay() * ParsedTimestamp.MICROS_PER_DAY + 7));
  }

  static Stream<Object[]> declarations() {
    return Stream.of(
        new Object[] {"int64 v", 7L, "'integer'", 7L},
        new Object[] {"int64 v", 5_000_000_000L, "'integer'", null},
        new Object[] {"double v", 2.0, "'long'", 2L},
        new Object[] {"double v", 0x1p60, "'long'", 1L << 60},
        new Object[] {"double v", 1.9, "'long'", null},
        new Object[] {"double v", Double.NaN, "'long'", null},
        new Object[] {"double v", 0.1, "'decimal(4,2)'", new BigDecimal("0.10")},
        new Object[] {"int32 v (DECIMAL(5,3))", 1255, "'decimal(4,2)'", null},
        new Object[] {"int32 v (DECIMAL(5,3))", 1250, "'double'", 1.25},
        new Object[] {"int32 v", -1, "'unsigned_long'", null},
        new Object[] {"int64 v", 1_500L, "'date'", 1_500_000L},
        new Object[] {"int64 v", -1L, "'date_nanos'", null},
        new Object[] {"double v", 1.5, "'date', 'format': 'epoch_second'", 1_500_000L},
        new Object[] {"int32 v", 19700102, "'local_date', 'format': 'yyyyMMdd'", 1L},
        new Object[] {"int32 v (DATE)", 1, "'date'", ParsedTimestamp.MICROS_PER_DAY},
        new Object[] {"int64 v (TIMESTAMP(MILLIS,true))", 1L, "'local_date'", null},
        new Object[] {"int64 v (TIMESTAMP(MILLIS,true))", Long.MAX_VALUE, "'date'", null},
        new Object[] {"int64 v (TIMESTAMP(MILLIS,true))", 1L, "'long'", null},
        new Object[] {
          "int64 v (TIMESTAMP(NANOS,false))", 1L, "'keyword'", "1970-01-01T00:00:00.000000001"
        },
        new Object[] {"binary v (STRING)", "007", "'long'", 7L},
        new Object[] {"binary v (STRING)", "TRUE", "'boolean'", 1L},
        new Object[] {"binary v (STRING)", "::1", "'ip'", "::1"},
        new Object[] {"binary v (STRING)", "localhost", "'ip'", null},
        new Object[] {"binary v", "é", "'keyword'", "é"},
        new Object[] {"binary v", new byte[] {-1}, "'keyword'", null},
        new Object[] {"float v", 0.1f, "'keyword'", "0.1"},
        new Object[] {"int32 v", 4, "'array<bigint>'", List.of(List.of(4L))});
  }

  @ParameterizedTest
  @MethodSource("declarations")
  void aDeclaredTypeTakesWhatFitsExactly(
      String field, Object stored, String type, Object expected) {
    var scan =
        new Scan(column("required " + field, stored))
            .declaring("'v': {'type': " + type + "}")
            .set("error_mode", "null_field");

    assertThat(scan.values()).containsExactly(expected);
    assertThat(scan.count(Counter.NULLED_VALUES)).isEqualTo(expected == null ? 1 : 0);
  }

  private static byte[] users() {
    return new ParquetBuilder(
            "optional group user { optional int32 id; optional binary name (STRING); repeated double scores; }")
        .row(List.of(7, "A \"B\"", List.of(1.5, Double.NaN)))
        .row(Arrays.asList(null, null, List.of()))
        .row((Object) null)
        .build();
  }

  @Test
  void aStructDeclaredKeywordIsItsJson() {
    assertThat(new Scan(users()).declaring("'user': {'type': 'keyword'}").values())
        .containsExactly(
            "{\"id\":7,\"name\":\"A \\\"B\\\"\",\"scores\":[1.5,\"NaN\"]}",
            "{\"id\":null,\"name\":null,\"scores\":[]}",
            null);
  }

  @Test
  void aDeclaredStructBindsItsFieldsByNameBesideAFlattenedOne() {
    var scan =
        new Scan(users())
            .declaring(
                "'user': {'type': 'struct<age:int,ID:string>'}, 'n': {'type': 'long', 'path': 'user.id'}");

    assertThat(scan.rows()).hasToString("[[[null, 7], 7], [[null, null], null], [null, null]]");
  }

  @Test
  void listsOfStructsWidenFieldByField() {
    byte[] first = column("repeated group v { optional int32 a; }", List.of(List.of(1)));
    byte[] second =
        column(
            "repeated group v { optional boolean b; optional double a; }",
            List.of(List.of(true, 2.5)));

    assertThat(new Scan(first, second).values()).hasToString("[[[[1.0, null]]], [[[2.5, 1]]]]");
  }
}
