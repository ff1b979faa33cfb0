package io.esqlfed.catalog.access;

/** Matches names of definitions to patterns, in which a star stands for any text. */
public final class NamePatterns {
  private NamePatterns() {}

  /** Matching each piece at its first position is never worse, so nothing backtracks. */
  public static boolean matches(String pattern, String name) {
    String[] pieces = pattern.split("\\*", -1);
    if (pieces.length == 1) {
      return pattern.equals(name);
    }
    String last = pieces[pieces.length - 1];
    int at = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = name.indexOf(pieces[i], at);
      if (found < 0) {
        return false;
      }
      at = found + pieces[i].length();
    }
    return name.startsWith(pieces[0]) && name.endsWith(last) && at + last.length() <= name.length();
  }
}
