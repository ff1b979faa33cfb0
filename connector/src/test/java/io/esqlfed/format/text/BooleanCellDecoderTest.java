package io.esqlfed.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

class BooleanCellDecoderTest {
  @Test
  void aColumnIsDecodedAsEachOfItsCellsIs() {
    var random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      var text =
          new StringBuilder(List.of("true", "false", "TRUE", "False").get(random.nextInt(4)));
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(2),
            random.nextBoolean() ? "" : Character.toString(random.nextInt(256)));
      }
      byte[] bytes = Arrays.copyOf((text + "e,").getBytes(ISO_8859_1), 64);
      int kind = List.of(Cell.BARE, Cell.QUOTED, Cell.JSON_STRING).get(random.nextInt(3));
      long cell = Cell.of(kind, 0, text.length());
      Vector out = Vector.of(DataTypes.BooleanType);
      out.reserve(2);
      var first = new Selection(1);
      first.selectAll(1);

      decoder().decodeColumn(bytes, new long[] {cell}, 0, first, out);
      decoder().decode(bytes, cell, out, 1, 1);

      assertThat(valueOf(out, 0)).as("%s of kind %d", text, kind).isEqualTo(valueOf(out, 1));
    }
  }

  private static CellDecoder decoder() {
    Column column = Column.declared("b", DataTypes.BooleanType).withOrigin(Column.Origin.INFERRED);
    return CellDecoder.scalar(
        column.type(),
        column,
        null,
        ValueFormat.STANDARD,
        NullWords.COMMON,
        (row, value, expected) -> {});
  }

  private static Object valueOf(Vector vector, int row) {
    return vector.isNullAt(row) ? null : vector.value(row);
  }
}
