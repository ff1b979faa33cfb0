package io.esqlfed.bytes;

/** Tests and parses ASCII text in a byte array. The end of a range is exclusive. */
public final class Ascii {
  private Ascii() {}

  public static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  public static int skipDigits(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns the value of a run of at most nine digits. */
  public static int digits(byte[] bytes, int start, int end) {
    int value = 0;
    for (int at = start; at < end; at++) {
      value = value * 10 + bytes[at] - '0';
    }
    return value;
  }

  /** Returns the start of the range after its leading spaces and tabs. */
  public static int trimStart(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isPadding(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns the end of the range before its trailing spaces and tabs. */
  public static int trimEnd(byte[] bytes, int start, int end) {
    int at = end;
    while (at > start && isPadding(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** Returns whether the range equals a lower-case word, ignoring case. */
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
