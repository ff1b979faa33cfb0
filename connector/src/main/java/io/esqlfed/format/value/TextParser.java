package io.esqlfed.format.value;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;

/** Accepts any text as it is. */
final class TextParser extends ValueParser {
  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    ((BytesVector) out).copy(row, bytes, start, end - start);
    return true;
  }

  @Override
  public String expected() {
    return "text";
  }
}
