package io.esqlfed.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.filter.Predicate;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.junit.jupiter.api.Test;

final class DamageTest {
  private static final byte[] SOUND = ParquetBuilder.column("required int64 v", 1L, 2L, 3L);

  @Test
  void aFileTruncatedAnywhereFailsByName() {
    for (int length = 1; length < SOUND.length; length++) {
      assertThatThrownBy(new Scan(Arrays.copyOf(SOUND, length))::rows)
          .isInstanceOf(EsqlfedException.class)
          .hasMessageContaining("data.parquet is damaged");
    }
  }

  @Test
  void aChangedValueFailsItsPagesChecksum() {
    byte[] file = ParquetBuilder.column("required binary v (STRING)", "a", "middle", "z");
    file[new String(file, ISO_8859_1).indexOf("middle")] = 'f';

    assertThatThrownBy(new Scan(file).set("error_mode", "skip_row")::rows)
        .hasMessageContaining("checksum");
  }

  @Test
  void aListThatClaimsBillionsOfEntriesIsRefusedUnallocated() {
    // The bytes give version 1, then a schema of 2^31 - 9 structures.
    byte[] footer = {0x15, 2, 0x19, (byte) 0xFC, (byte) 0xF7, -1, -1, -1, 7};
    ByteBuffer file = ByteBuffer.allocate(21).order(ByteOrder.LITTLE_ENDIAN);
    file.put("PAR1".getBytes(US_ASCII))
        .put(footer)
        .putInt(footer.length)
        .put("PAR1".getBytes(US_ASCII));

    assertThatThrownBy(new Scan(file.array())::rows).hasMessageContaining("cannot be parsed");
  }

  @Test
  void aFooterThatContradictsItselfLosesNoRowsInSilence() {
    assertRefused(footer -> footer.getRow_groups().get(0).setNum_rows(2), "claims 3 rows");
    assertRefused(
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(0)
                .getMeta_data()
                .setData_page_offset(1 << 20),
        "outside the file");
  }

  @Test
  void whatCannotBeReadIsNamed() {
    assertRefused(
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(0)
                .getMeta_data()
                .setCodec(CompressionCodec.BROTLI),
        "BROTLI");
    assertRefused(
        footer -> footer.getRow_groups().get(0).getColumns().get(0).setFile_path("part-1.parquet"),
        "part-1.parquet");
    byte[] encrypted = SOUND.clone();
    encrypted[encrypted.length - 1] = 'E';
    assertThatThrownBy(new Scan(encrypted)::rows).hasMessageContaining("encrypted");
  }

  @Test
  void aStructWithOneNameTwiceIsRefused() {
    byte[] sound =
        new ParquetBuilder("repeated group g { required int32 a; required int32 b; }").build();
    byte[] file =
        ParquetBuilder.withFooter(sound, footer -> footer.getSchema().get(3).setName("a"));

    assertThatThrownBy(new Scan(file)::rows)
        .hasMessageContainingAll("data.parquet", "two fields of one name");
  }

  @Test
  void anAnnotationNewerThanTheLibraryIsReadInOneFileAfterAnother() {
    byte[] file = ParquetBuilder.column("required binary v (STRING)", "a");
    // The union's field 1, an empty struct, becomes its field 9, which no release has used.
    file[new String(file, ISO_8859_1).lastIndexOf("\114\034\0\0") + 1] = (byte) 0x9C;

    assertThat(new Scan(file, file).rows()).hasSize(2);
  }

  @Test
  void aSchemaPastALimitIsRefusedByItsName() {
    byte[] wide = new ParquetBuilder("required int32 a; required int32 b;").build();
    byte[] deep =
        new ParquetBuilder("required group g {".repeat(101) + "required int32 v;" + "}".repeat(101))
            .build();

    assertThatThrownBy(new Scan(wide).set("schema_max_fields", "1")::rows)
        .hasMessageContaining("schema_max_fields");
    assertThatThrownBy(new Scan(deep)::rows).hasMessageContaining("max_nesting_depth");
  }

  @Test
  void randomDamageIsReadOrFailsByNameAndNeverOtherwise() {
    var random = new Random(41);
    int failures = 0;
    for (int sample = 0; sample < 60; sample++) {
      byte[] sound = smallFileWithoutChecksums(random);
      for (int trial = 0; trial < 100; trial++) {
        byte[] file = sound.clone();
        file[random.nextInt(file.length)] = (byte) random.nextInt();
        try {
          new Scan(file)
              .where(new Predicate.Comparison(ColumnPath.of("n"), Predicate.Operator.GE, 20L))
              .inferredFrom(sound)
              .rows();
        } catch (EsqlfedException e) {
          assertThat(e).hasMessageContaining("data.parquet");
          failures++;
        }
      }
    }
    assertThat(failures).isGreaterThan(1000);
  }

  private static byte[] smallFileWithoutChecksums(Random random) {
    List<RandomField> shapes = List.of(RandomField.any(random, 2), RandomField.any(random, 2));
    var builder =
        new ParquetBuilder(RandomField.declareAll(shapes) + " required int64 n;")
            .withAnyLayout(random);
    for (long row = 0; row < 40; row++) {
      List<?> values = (List<?>) RandomField.valuesOf(shapes, random, 0.2).stored();
      builder.row(values.get(0), values.get(1), row);
    }
    return builder
        .with(writer -> writer.withPageWriteChecksumEnabled(false).withPageRowCountLimit(15))
        .build();
  }

  private static void assertRefused(Consumer<FileMetaData> damage, String reason) {
    assertThatThrownBy(new Scan(ParquetBuilder.withFooter(SOUND, damage))::rows)
        .hasMessageContainingAll("data.parquet", reason);
  }
}
