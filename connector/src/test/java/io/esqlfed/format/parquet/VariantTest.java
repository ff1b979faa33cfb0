package io.esqlfed.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.esqlfed.EsqlfedException;
import io.esqlfed.format.parquet.PlainVariant.EncodedVariant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.parquet.format.KeyValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests unannotated variants, as Spark 4.0 writes them. {@code ParquetTypesIT} has the others. */
final class VariantTest {
  private static final String PLAIN =
      "optional group v { required binary value; required binary metadata; }";
  private static final String SHREDDED =
      """
      optional group v { required binary metadata; optional binary value;
        optional group typed_value {
          required group n { optional binary value; optional int32 typed_value (DECIMAL(5,2)); }
          required group B { optional binary value; optional group typed_value (LIST) {
            repeated group list { required group element {
              optional binary value; optional binary typed_value (STRING); } } } } } }""";
  private static final byte[] NO_KEYS = {1, 0, 0};
  private static final byte[] SEVEN = {12, 7};

  @Test
  void randomValuesInEveryWidthGiveTheirJson() {
    var random = new Random(5);
    var builder = new ParquetBuilder(PLAIN).withAnyLayout(random).row((Object) null);
    List<Object> expected = new ArrayList<>();
    expected.add(null);
    for (int dictionary = 0; dictionary < 1000; dictionary++) {
      var variants = new PlainVariant(random);
      byte[] metadata = variants.metadata();
      for (int row = 0; row < 3; row++) {
        EncodedVariant value = variants.value(random.nextInt(4));
        builder.row(List.of(value.bytes(), metadata));
        expected.add(value.json());
      }
    }

    assertThat(scan(builder).values()).isEqualTo(expected);
  }

  @Test
  void damagedBytesGiveJsonOrAnErrorThatNamesTheColumn() throws IOException {
    var random = new Random(6);
    var parser = new ObjectMapper();
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
      var variants = new PlainVariant(random);
      byte[][] parts = {variants.value(3).bytes(), variants.metadata()};
      int part = random.nextInt(4) / 3;
      int at = random.nextInt(parts[part].length);
      parts[part][at] = (byte) random.nextInt();
      parts[part] = round % 5 == 0 ? Arrays.copyOf(parts[part], at) : parts[part];
      try {
        parser.readTree((String) scan(plain(parts[0], parts[1])).values().get(0));
      } catch (EsqlfedException e) {
        assertThat(e).hasMessageContaining("its column v holds a VARIANT");
        refused++;
      }
    }
    assertThat(refused).isBetween(300, 900);
  }

  @ParameterizedTest
  @CsvSource({
    "00, 020000, of version 2",
    "54, 010000, unknown type 21",
    "1801, 010000, outside its bytes",
    "13ffffffff, 010000, outside its bytes",
    "05ff, 010000, not UTF-8",
    "202700000000, 010000, scale 39",
    "44ffffffffffffffff, 010000, outside the day",
    "020100000100, 010000, metadata lacks",
    "020200000001020000, 0101000161, key \"a\" twice",
    "0202000100000100, 01020001026162, offsets contradict"
  })
  void theErrorGivesTheCauseInEveryErrorMode(String value, String metadata, String cause) {
    var hex = HexFormat.of();
    var scan =
        scan(plain(hex.parseHex(value), hex.parseHex(metadata))).set("error_mode", "null_field");

    assertThatThrownBy(scan::rows)
        .isInstanceOf(EsqlfedException.class)
        .hasMessageContainingAll("its column v", cause);
  }

  @Test
  void nestingIsLimited() {
    var variants = new PlainVariant(new Random(7));
    EncodedVariant value = new EncodedVariant(SEVEN, "7");
    for (int depth = 0; depth < 100; depth++) {
      value = variants.array(List.of(value));
    }

    assertThat(scan(plain(value.bytes(), NO_KEYS)).values()).containsExactly(value.json());
    assertThatThrownBy(scan(plain(variants.array(List.of(value)).bytes(), NO_KEYS))::rows)
        .hasMessageContaining("spark.esqlfed.max_nesting_depth");
  }

  @Test
  void shreddedFieldsAndElementsJoinTheRest() {
    var variants = new PlainVariant(new Random(8));
    byte[] keys = variants.metadata();
    byte[] rest = variants.object(Map.of("a", new EncodedVariant(SEVEN, "7"))).bytes();
    List<Object> missing = of(null, null);
    List<Object> list =
        of(
            null,
            of(
                List.<Object>of(
                    List.of(of(null, "x")), List.of(of(SEVEN, null)), List.of(missing))));
    var builder =
        new ParquetBuilder(SHREDDED)
            .row(of(keys, rest, of(of(null, 150), list)))
            .row(of(keys, null, of(of(new byte[] {0}, null), missing)))
            .row(of(keys, null, of(missing, missing)))
            .row(of(keys, SEVEN, null))
            .row(of(keys, null, null))
            .row((Object) null);

    assertThat(scan(builder).values())
        .containsExactly(
            "{\"B\":[\"x\",7,null],\"a\":7,\"n\":1.5}", "{\"n\":null}", "{}", "7", "null", null);
  }

  @Test
  void shreddingThatContradictsItselfIsAnError() {
    List<Object> missing = of(null, null);

    assertThatThrownBy(
            scan(new ParquetBuilder(SHREDDED).row(of(NO_KEYS, SEVEN, of(missing, missing))))::rows)
        .hasMessageContaining("is not an object");
    assertThatThrownBy(
            scan(new ParquetBuilder(SHREDDED).row(of(NO_KEYS, null, of(of(SEVEN, 1), missing))))
                ::rows)
        .hasMessageContaining("both a value and a typed_value in n");
  }

  @Test
  void anUnknownLayoutFailsOnlyItsOwnColumn() {
    String fields =
        "required group v { required binary metadata; required int32 paths; } required int32 n;";

    assertThatThrownBy(scan(new ParquetBuilder(fields).row(of(NO_KEYS, 1), 2))::rows)
        .hasMessageContainingAll("its column v", "field paths");
    assertThat(scan(new ParquetBuilder(fields).row(of(NO_KEYS, 1), 2)).select("n").values())
        .containsExactly(2L);
  }

  @Test
  void aDeclaredTypeTakesTheJsonAsItDoesText() {
    assertThat(scan(plain(SEVEN, NO_KEYS)).declaring("'v': {'type': 'long'}").values())
        .containsExactly(7L);
  }

  @Test
  void aVariantMayLieInAListAndAStructOfItsShapeStaysAStruct() {
    byte[] file =
        new ParquetBuilder(PLAIN.replace("optional", "repeated"))
            .row(List.of(of(SEVEN, NO_KEYS), of(new byte[] {4}, NO_KEYS)))
            .build();

    assertThat(new Scan(typed(file, "{'type':'array','elementType':'variant'}")).values())
        .hasToString("[[[7], [true]]]");
    assertThat(new Scan(file).types())
        .containsExactly("array<struct<value:binary,metadata:binary>>");
  }

  private static ParquetBuilder plain(byte[] value, byte[] metadata) {
    return new ParquetBuilder(PLAIN)
        .with(writer -> writer.withPageSize(1024))
        .row(List.of(value, metadata));
  }

  private static List<Object> of(Object... values) {
    return Arrays.asList(values);
  }

  private static Scan scan(ParquetBuilder builder) {
    return new Scan(typed(builder.build(), "'variant'"));
  }

  /** Gives the column v that type in Spark's schema, written with single quotes. */
  private static byte[] typed(byte[] file, String type) {
    String schema = "{'type':'struct','fields':[{'name':'v','type':" + type + "}]}";
    return ParquetBuilder.withFooter(
        file,
        footer ->
            footer.addToKey_value_metadata(
                new KeyValue("org.apache.spark.sql.parquet.row.metadata")
                    .setValue(schema.replace('\'', '"'))));
  }
}
