package io.esqlfed.console.output;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes and measures text for a terminal. */
public final class Terminal {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
  private static final Pattern ZERO_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");

  /** Matches the wide characters common in data: East Asian scripts, full-width forms, emoji. */
  private static final Pattern DOUBLE_WIDTH =
      Pattern.compile(
          "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}"
              + "\\x{FF01}-\\x{FF60}\\x{1F300}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

  private Terminal() {}

  /** Escapes control characters, which a terminal would obey. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(control -> Matcher.quoteReplacement(escape(control.group().charAt(0))));
  }

  /** Returns how many cells of a terminal's grid the text takes. */
  static int width(String text) {
    if (text.chars().allMatch(c -> c < 0x80)) {
      return text.length();
    }
    long extra =
        DOUBLE_WIDTH.matcher(text).results().count() - ZERO_WIDTH.matcher(text).results().count();
    return text.codePointCount(0, text.length()) + (int) extra;
  }

  private static String escape(char control) {
    return switch (control) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\x%02x".formatted((int) control);
    };
  }
}
