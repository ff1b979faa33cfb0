package io.esqlfed.format.value;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;

/** Validates IPv4 and IPv6 literals, and keeps them as they are written. */
public final class IpParser extends ValueParser {
  private static final int V6_GROUPS = 8;

  IpParser() {}

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    ((BytesVector) out).copy(row, bytes, start, end - start);
    return isV4(bytes, start, end) || isV6(bytes, start, end);
  }

  /** Accepts four numbers up to 255, with no leading zero, since some read that as octal. */
  public static boolean isV4(byte[] bytes, int start, int end) {
    int at = start;
    for (int part = 0; part < 4; part++) {
      if (part > 0 && (at == end || bytes[at++] != '.')) {
        return false;
      }
      int partEnd = Ascii.skipDigits(bytes, at, end);
      int length = partEnd - at;
      if (length < 1
          || length > 3
          || (length > 1 && bytes[at] == '0')
          || Ascii.digits(bytes, at, partEnd) > 255) {
        return false;
      }
      at = partEnd;
    }
    return at == end;
  }

  private static boolean isV6(byte[] bytes, int start, int end) {
    boolean gap = end - start >= 2 && bytes[start] == ':' && bytes[start + 1] == ':';
    int at = gap ? start + 2 : start;
    int groups = 0;
    while (at < end) {
      if (isV4(bytes, at, end)) {
        groups += 2;
        break;
      }
      int first = at;
      while (at < end && Character.digit(bytes[at], 16) >= 0) {
        at++;
      }
      if (at == first || at - first > 4 || (at < end && (bytes[at++] != ':' || at == end))) {
        return false;
      }
      groups++;
      if (!gap && at < end && bytes[at] == ':') {
        gap = true;
        at++;
      }
    }
    return gap ? groups < V6_GROUPS : groups == V6_GROUPS;
  }

  @Override
  public String expected() {
    return "an IPv4 or IPv6 address";
  }
}
