package io.esqlfed.format.csv;

/**
 * Holds the characters that separate a file's fields and records.
 *
 * @param quote is a character or {@link #NONE}, as is {@code escape}
 * @param comment is the prefix of lines to skip, or empty for none
 * @param spansLines is false if every line end ends a record, even inside quotes
 */
record Dialect(
    char delimiter,
    int quote,
    int escape,
    Escapes escaping,
    String comment,
    boolean brackets,
    boolean spansLines) {
  /** Says what the escape character does to the character after it. */
  enum Escapes {
    /** Makes any character literal. */
    ANY,
    /** Acts as ANY, but decodes {@code \t}, {@code \n}, {@code \r}, {@code \0} and {@code \N}. */
    CONTROLS,
    /** Escapes only structural characters, and is data elsewhere, as in {@code C:\temp}. */
    STRUCTURAL,
    /** Escapes only the quote and itself, and is data elsewhere. */
    QUOTES
  }

  /** This equals no byte, signed or unsigned. */
  static final int NONE = 256;

  boolean quotes() {
    return quote != NONE;
  }

  boolean escapes() {
    return escape != NONE;
  }

  Dialect withDelimiter(char other) {
    return new Dialect(other, quote, escape, escaping, comment, brackets, spansLines);
  }

  Dialect withQuoting(int otherQuote, int otherEscape, Escapes otherEscaping) {
    return new Dialect(
        delimiter, otherQuote, otherEscape, otherEscaping, comment, brackets, spansLines);
  }

  Dialect spanningLines() {
    return new Dialect(delimiter, quote, escape, escaping, comment, brackets, true);
  }

  /** Returns this dialect with double quotes, which are doubled inside a field. */
  Dialect quoted() {
    return withQuoting('"', NONE, Escapes.ANY);
  }

  /** Returns this dialect with backslashes before quotes in a field, as Spark writes. */
  Dialect backslashQuoted() {
    return withQuoting(quotes() ? quote : '"', '\\', Escapes.STRUCTURAL);
  }

  /** Returns this dialect as {@code mode=escaped} would set it. */
  Dialect escaped() {
    return withQuoting(NONE, '\\', Escapes.CONTROLS);
  }

  boolean isStructural(byte b) {
    return b == quote || b == escape || b == delimiter || isLineEnd(b);
  }

  /** Returns whether the escape character is needed before that byte in a quoted field. */
  boolean needsEscape(byte b) {
    return escaping == Escapes.QUOTES ? b == quote || b == escape : isStructural(b);
  }

  String describe() {
    return "delimiter " + show(delimiter) + ", quote " + show(quote) + ", escape " + show(escape);
  }

  private static String show(int character) {
    return character == NONE ? "none" : character == '\t' ? "tab" : "'" + (char) character + "'";
  }

  static boolean isLineEnd(int b) {
    return b == '\n' || b == '\r';
  }

  /**
   * Returns whether this line end, which follows another, ends a blank line. CR CR LF is one line
   * end that was converted twice, so the next byte must be in the buffer.
   */
  static boolean endsBlankLine(byte[] bytes, int at) {
    return bytes[at - 1] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  /** Returns whether the byte starts a line end, so that CRLF counts once. */
  static boolean countsLine(byte[] bytes, int at) {
    return bytes[at] == '\r' || (bytes[at] == '\n' && bytes[at - 1] != '\r');
  }
}
