package io.esqlfed.format.text;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;

/** Decodes booleans, most of which are true or false with nothing around them. */
final class BooleanCellDecoder extends ParsingDecoder {
  private static final long TRUE = Words.of("true");
  private static final long FALSE = Words.of("false");
  private static final long LOWER_CASE = Words.repeat(0x20);

  BooleanCellDecoder(
      ValueParser parser, boolean declared, NullWords nullWords, BadValueListener badValues) {
    super(parser, declared, false, nullWords, badValues);
  }

  /** The values are often random, so nothing branches on which of the two a cell holds. */
  @Override
  protected int decodeCommon(
      byte[] bytes, long[] cells, int base, Selection rows, Vector out, int[] others) {
    int count = 0;
    long[] values = ((LongVector) out).values();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      long cell = cells[base + row];
      int isFalse = Cell.length(cell) & 1;
      int length = "true".length() + isFalse;
      long expected = TRUE ^ (-isFalse & (TRUE ^ FALSE));
      long word = Words.read(bytes, Cell.start(cell)) | LOWER_CASE;
      long difference =
          (word ^ expected) << (Long.SIZE - length * Byte.SIZE) | (Cell.length(cell) ^ length);
      values[row] = 1L - isFalse;
      others[count] = row;
      count += difference != 0 || Cell.kind(cell) > Cell.QUOTED ? 1 : 0;
    }
    return count;
  }
}
