package io.esqlfed.format.text;

import io.esqlfed.format.value.CommonNumbers;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.DoubleVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;

/** Decodes doubles, in a loop that makes no call for {@link CommonNumbers common} ones. */
final class DoubleDecoder extends ParsingDecoder {
  DoubleDecoder(
      ValueParser parser, boolean declared, NullWords nullWords, BadValueListener badValues) {
    super(parser, declared, false, nullWords, badValues);
  }

  @Override
  public void decodeColumn(byte[] bytes, long[] cells, int base, Selection rows, Vector out) {
    double[] values = ((DoubleVector) out).values();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      long cell = cells[base + row];
      double value = CommonNumbers.parseDouble(bytes, Cell.start(cell), Cell.end(cell));
      values[row] = value;
      if (Double.isNaN(value) || Cell.kind(cell) > Cell.QUOTED) {
        decode(bytes, cell, out, row, row);
      }
    }
  }
}
