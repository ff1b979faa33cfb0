package io.esqlfed.format.value;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.vector.Vector;

/** Refuses numbers such as {@code 1.250}, whose point may be decimal or group thousands. */
public final class AmbiguousPointParser extends ValueParser {
  private static final int GROUP = 3;

  private final ValueParser others;

  AmbiguousPointParser(ValueParser others) {
    this.others = others;
  }

  /** Returns whether the text is 1 to 3 digits, a point and 3 more, with an optional sign. */
  public static boolean hasAmbiguousPoint(byte[] bytes, int start, int end) {
    int last = TrailingMinusParser.hasTrailingMinus(bytes, start, end) ? end - 1 : end;
    int point = last - GROUP - 1;
    if (point <= start || bytes[point] != '.') {
      return false;
    }
    int first = bytes[start] == '-' || bytes[start] == '+' ? start + 1 : start;
    return point > first
        && point - first <= GROUP
        && bytes[first] != '0'
        && Ascii.skipDigits(bytes, first, point) == point
        && Ascii.skipDigits(bytes, point + 1, last) == last;
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    return !hasAmbiguousPoint(bytes, start, end) && others.parse(bytes, start, end, out, row);
  }

  @Override
  public String expected() {
    return others.expected() + ", that cannot be read in two ways";
  }
}
