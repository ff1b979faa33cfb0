package io.esqlfed.format.ndjson;

import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;
import java.util.Base64;
import org.apache.commons.lang3.StringUtils;

/** Decodes binary values, which JSON holds as strings of Base64. */
final class Base64Decoder extends CellDecoder {
  private static final String EXPECTED =
      "a string of Base64; declare the column as keyword to read any text";

  Base64Decoder(BadValueListener badValues) {
    super(badValues);
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    if (Cell.kind(cell) != Cell.JSON_STRING) {
      return badValue(bytes, cell, EXPECTED, out, index, row);
    }
    byte[] value;
    try {
      // MIME breaks Base64 into lines.
      value = Base64.getDecoder().decode(StringUtils.deleteWhitespace(Cell.text(bytes, cell)));
    } catch (IllegalArgumentException e) {
      return badValue(bytes, cell, EXPECTED, out, index, row);
    }
    ((BytesVector) out).copy(index, value, 0, value.length);
    return true;
  }
}
