package io.esqlfed.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;

/** Parses true and false in any letter case. */
final class BooleanParser extends ValueParser {
  private static final byte[] STARTS = "falstrue".getBytes(US_ASCII);
  private static final int LOWER_CASE = 0x20;

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    int value = "false".length() - (end - start);
    if (value != (value & 1)) {
      return false;
    }
    // Both words end in "e", and the table avoids a branch on which of them this is.
    int difference = (bytes[end - 1] | LOWER_CASE) ^ 'e';
    for (int i = 0; i < 4; i++) {
      difference |= (bytes[start + i] | LOWER_CASE) ^ STARTS[4 * value + i];
    }
    ((LongVector) out).set(row, value);
    return difference == 0;
  }

  @Override
  public String expected() {
    return "true or false";
  }
}
