package io.esqlfed.bytes;

/** Small tests on the bytes of a value. */
public final class Ascii {
  private Ascii() {}

  public static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  /** The end of the run of digits that starts there. */
  public static int skipDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The value of a run of at most nine digits. */
  public static int digits(byte[] bytes, int start, int end) {
    int value = 0;
    for (int at = start; at < end; at++) {
      value = value * 10 + bytes[at] - '0';
    }
    return value;
  }

  /** The start of the range without its leading spaces and tabs. */
  public static int trimStart(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isPadding(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The end of the range without its trailing spaces and tabs. */
  public static int trimEnd(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start && isPadding(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** Whether the range is that lower-case word, in any case. */
  public static boolean isWord(byte[] bytes, int start, int end, String word) {
    if (end - start != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      byte b = bytes[start + i];
      if ((b >= 'A' && b <= 'Z' ? b | 0x20 : b) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPadding(byte b) {
    return b == ' ' || b == '\t';
  }
}
