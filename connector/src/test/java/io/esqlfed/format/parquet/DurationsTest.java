package io.esqlfed.format.parquet;

import static io.esqlfed.format.parquet.ParquetBuilder.column;
import static org.apache.arrow.vector.types.TimeUnit.MICROSECOND;
import static org.apache.arrow.vector.types.TimeUnit.MILLISECOND;
import static org.apache.arrow.vector.types.TimeUnit.NANOSECOND;
import static org.apache.arrow.vector.types.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.flatbuffers.FlatBufferBuilder;
import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.filter.Predicate;
import io.esqlfed.filter.Predicate.Operator;
import io.esqlfed.format.Aggregate;
import io.esqlfed.format.Counter;
import io.esqlfed.format.parquet.footer.Footer;
import io.esqlfed.format.parquet.footer.Writer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DurationsTest {
  private static final String INTERVAL = "interval day to second";
  private static final String BARE = "required int64 v";
  private static final ArrowType INT64 = new ArrowType.Int(64, true);

  @Test
  void oneDurationIsOneValueInEveryUnit() {
    byte[][] files = {
      durations(SECOND, 90L),
      durations(MILLISECOND, 90_000L),
      durations(MICROSECOND, 90_000_000L),
      durations(NANOSECOND, 90_000_000_000L),
      withSparkInterval(column(BARE, 90_000_000L))
    };

    assertThat(new Scan(files).types()).containsExactly(INTERVAL);
    assertThat(new Scan(files).values()).hasSize(5).containsOnly(90_000_000L);
    assertThat(declared("long", files).values())
        .containsOnly(90L, 90_000L, 90_000_000L, 90_000_000_000L);
    assertThat(declared("keyword", files).values()).hasSize(5).containsOnly("PT1M30S");
  }

  @Test
  void durationsAreFoundInsideListsMapsAndStructs() {
    byte[] file =
        withArrow(
            new ParquetBuilder(
                    "required group l (LIST) { repeated group list { required group element {"
                        + " required int64 n; required int64 d; } } } required group m (MAP) {"
                        + " repeated group e { required int64 k; required int64 v; } }")
                .row(
                    List.of(List.of(List.of(List.of(1L, 2L)))),
                    List.of(List.of(List.of(3L, 4000L))))
                .build(),
            message(
                Map.of(),
                field(
                    "l",
                    new ArrowType.LargeList(),
                    field(
                        "item", new ArrowType.Struct(), field("n", INT64), duration("d", SECOND))),
                field(
                    "m",
                    new ArrowType.Map(false),
                    field(
                        "entries",
                        new ArrowType.Struct(),
                        duration("keys", MILLISECOND),
                        duration("items", NANOSECOND)))));

    assertThat(new Scan(file).types())
        .containsExactly(
            "array<struct<n:bigint,d:" + INTERVAL + ">>", "map<" + INTERVAL + "," + INTERVAL + ">");
    assertThat(new Scan(file).rows()).hasToString("[[[[[1, 2000000]]], [[3000, 4]]]]");
    assertThat(new Scan(file).declaring("'l': {'type': 'keyword'}").values())
        .containsExactly("[{\"n\":1,\"d\":\"PT2S\"}]");
  }

  @Test
  void nanosecondsAreAnErrorUnlessADeclaredTypeKeepsOrTruncatesThem() {
    byte[] file = durations(NANOSECOND, 1000L, -1999L);

    assertThatThrownBy(new Scan(file)::rows)
        .hasMessageContainingAll("row 2", "-PT0.000001999S", "declare " + INTERVAL, "keyword");
    assertThat(declared("long", file).values()).containsExactly(1000L, -1999L);
    assertThat(declared(INTERVAL, file).values()).containsExactly(1L, -1L);
    assertThat(declared("keyword", file).values())
        .containsExactly("PT0.000001S", "-PT0.000001999S");
  }

  @Test
  void aDurationTooLongForSparkIsAnErrorAndHasText() {
    byte[] file = durations(SECOND, Long.MIN_VALUE);

    assertThatThrownBy(new Scan(file)::rows).hasMessageContaining("declare keyword");
    assertThat(declared("keyword", file).values()).containsExactly("-P106751991167300DT15H30M8S");
  }

  @Test
  void aDurationIsNoNumberBesideNumbers() {
    assertThat(new Scan(durations(SECOND, 90L), column(BARE, 90L)).values())
        .containsExactly("PT1M30S", "90");
  }

  @Test
  void aCopiedSparkSchemaCountsOnlyWhereArrowHasNoDuration() {
    byte[] cast = withSparkInterval(durations(SECOND, 90L));
    byte[] copied =
        withSparkInterval(
            withArrow(column(BARE, 90_000_000L), message(Map.of(), field("v", INT64))));

    assertThat(new Scan(cast, copied).values()).containsExactly(90_000_000L, 90_000_000L);
  }

  @ParameterizedTest
  @CsvSource({"SECOND, 1", "MILLISECOND, 1000", "MICROSECOND, 1000000", "NANOSECOND, 1000000000"})
  void filtersAndStatisticsAgreeWithTheRows(TimeUnit unit, long perSecond) {
    var builder = new ParquetBuilder(BARE + ";").withRowLimits(20, 100).withBloomFilters();
    LongStream.range(-200, 200).forEach(seconds -> builder.row(seconds * perSecond));
    byte[] file = withArrow(builder.build(), message(Map.of(), duration("v", unit)));

    for (Operator operator : List.of(Operator.EQ, Operator.LT, Operator.GT)) {
      var scan =
          new Scan(file).where(new Predicate.Comparison(ColumnPath.of("v"), operator, 7_000_000L));
      assertThat(scan.values())
          .isEqualTo(
              LongStream.range(-200, 200)
                  .filter(seconds -> operator.holds(Long.compare(seconds, 7)))
                  .mapToObj(seconds -> seconds * 1_000_000)
                  .toList());
      assertThat(scan.count(Counter.ROW_GROUPS_SKIPPED)).isPositive();
    }
    assertThat(
            declared(INTERVAL, file)
                .aggregate(new Aggregate(Aggregate.Operation.MAX, 0))
                .orElseThrow())
        .containsExactly(199_000_000L);
  }

  @Test
  void filesShareWhatTheirArrowSchemasHaveInCommon() throws IOException {
    // pandas keeps each file's row count in the schema's metadata.
    byte[] file = column(BARE, 1L);
    byte[] one = withArrow(file, message(Map.of("pandas", "1"), duration("v", SECOND)));
    byte[] two = withArrow(file, message(Map.of("pandas", "2"), duration("v", SECOND)));

    assertThat(writerOf(one).durations()).isSameAs(writerOf(one).durations());
    assertThat(writerOf(one)).isEqualTo(writerOf(two));
    assertThat(writerOf(withArrow(file, message(Map.of(), field("v", INT64)))))
        .isEqualTo(writerOf(file));
  }

  @Test
  void aSchemaFromBeforeTheContinuationMarkerIsRead() {
    byte[] message = message(Map.of(), duration("v", SECOND));
    byte[] file = withArrow(column(BARE, 1L), Arrays.copyOfRange(message, 4, message.length));

    assertThat(new Scan(file).values()).containsExactly(1_000_000L);
  }

  @Test
  void aDamagedSchemaFailsOnlyAFileThatMayHoldDurations() {
    assertThatThrownBy(new Scan(withKey(column(BARE, 1L), "ARROW:schema", "?"))::rows)
        .hasMessageContaining("ARROW:schema");
    assertThat(new Scan(withKey(column("required int32 v", 1), "ARROW:schema", "?")).values())
        .containsExactly(1L);
  }

  @Test
  void anyDamagedByteGivesASchemaOrAnErrorThatNamesTheKey() {
    byte[] file = column(BARE, 1L);
    byte[] message = message(Map.of(), field("s", new ArrowType.Struct(), duration("v", SECOND)));
    int refused = 0;
    for (int at = 0; at < message.length; at++) {
      for (int value : new int[] {0, 0x7F, 0xFF}) {
        byte[] damaged = message.clone();
        damaged[at] = (byte) value;
        Throwable error = catchThrowable(() -> writerOf(withArrow(file, damaged)));
        if (error != null) {
          assertThat(error).isInstanceOf(IOException.class).hasMessageContaining("ARROW:schema");
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  /** The first schema has 2^60 fields in two kilobytes, and the second would overflow the stack. */
  @ParameterizedTest
  @CsvSource({"60, 2", "50000, 1"})
  void aSchemaThatUnfoldsWithoutBoundIsRefused(int depth, int width) {
    var builder = new FlatBufferBuilder();
    int[] fields = {};
    for (int level = 0; level < depth; level++) {
      int children = org.apache.arrow.flatbuf.Field.createChildrenVector(builder, fields);
      fields = new int[width];
      Arrays.fill(
          fields,
          org.apache.arrow.flatbuf.Field.createField(
              builder, 0, true, Type.Struct_, 0, 0, children, 0));
    }
    int top = org.apache.arrow.flatbuf.Schema.createFieldsVector(builder, fields);
    int schema = org.apache.arrow.flatbuf.Schema.createSchema(builder, (short) 0, top, 0, 0);
    builder.finishSizePrefixed(
        Message.createMessage(builder, (short) 4, MessageHeader.Schema, schema, 0, 0));

    assertThatThrownBy(() -> writerOf(withArrow(column(BARE, 1L), builder.sizedByteArray())))
        .hasMessageContaining("ARROW:schema")
        .hasRootCauseMessage(
            "It has more fields than its bytes can hold, or they nest too deeply.");
  }

  private static Scan declared(String type, byte[]... files) {
    return new Scan(files).declaring("'v': {'type': '" + type + "'}");
  }

  private static Writer writerOf(byte[] file) throws IOException {
    return Footer.read(new MemoryFile(file, false), RebaseModes.UNSET).writer();
  }

  private static byte[] durations(TimeUnit unit, Object... values) {
    return withArrow(column(BARE, values), message(Map.of(), duration("v", unit)));
  }

  private static Field duration(String name, TimeUnit unit) {
    return field(name, new ArrowType.Duration(unit));
  }

  private static Field field(String name, ArrowType type, Field... children) {
    return new Field(name, FieldType.notNullable(type), List.of(children));
  }

  private static byte[] message(Map<String, String> metadata, Field... fields) {
    var out = new ByteArrayOutputStream();
    try {
      MessageSerializer.serialize(
          new WriteChannel(Channels.newChannel(out)), new Schema(List.of(fields), metadata));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static byte[] withArrow(byte[] file, byte[] message) {
    return withKey(file, "ARROW:schema", Base64.getEncoder().encodeToString(message));
  }

  private static byte[] withSparkInterval(byte[] file) {
    return withKey(
        file,
        "org.apache.spark.sql.parquet.row.metadata",
        "{\"type\":\"struct\",\"fields\":[{\"name\":\"v\",\"type\":\"" + INTERVAL + "\"}]}");
  }

  private static byte[] withKey(byte[] file, String key, String value) {
    return ParquetBuilder.withFooter(
        file, footer -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
  }
}
