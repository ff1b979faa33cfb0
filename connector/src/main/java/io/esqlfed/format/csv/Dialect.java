package io.esqlfed.format.csv;

/**
 * The marks that frame a file's records.
 *
 * @param quote a character or {@link #NONE}, as is {@code escape}
 * @param comment the prefix of lines to skip; empty for none
 */
record Dialect(
    char delimiter, int quote, int escape, Escapes escaping, String comment, boolean brackets) {
  /** What the escape character does to the one after it. */
  enum Escapes {
    /** Makes any character literal. */
    ANY,
    /** The same, but {@code \t}, {@code \n}, {@code \r}, {@code \0} and {@code \N} are special. */
    CONTROLS,
    /** Makes a mark literal, and is data before any other character, as in {@code C:\temp}. */
    MARKS
  }

  /** Equals no byte, signed or not. */
  static final int NONE = 256;

  boolean quotes() {
    return quote != NONE;
  }

  boolean escapes() {
    return escape != NONE;
  }

  Dialect withDelimiter(char other) {
    return new Dialect(other, quote, escape, escaping, comment, brackets);
  }

  Dialect withQuoting(int otherQuote, int otherEscape, Escapes otherEscaping) {
    return new Dialect(delimiter, otherQuote, otherEscape, otherEscaping, comment, brackets);
  }

  /** With double quotes, which are doubled inside a field. */
  Dialect quoted() {
    return withQuoting('"', NONE, Escapes.ANY);
  }

  /** With backslashes before the quotes inside a field, as Spark writes them. */
  Dialect backslashQuoted() {
    return withQuoting(quotes() ? quote : '"', '\\', Escapes.MARKS);
  }

  /** As {@code mode=escaped} reads. */
  Dialect escaped() {
    return withQuoting(NONE, '\\', Escapes.CONTROLS);
  }

  boolean isMark(byte b) {
    return b == quote || b == escape || b == delimiter || isLineEnd(b);
  }

  String describe() {
    return "delimiter " + show(delimiter) + ", quote " + show(quote) + ", escape " + show(escape);
  }

  static String show(int mark) {
    return mark == NONE ? "none" : mark == '\t' ? "tab" : "'" + (char) mark + "'";
  }

  static boolean isLineEnd(int b) {
    return b == '\n' || b == '\r';
  }

  /**
   * Whether the line end there, which follows another, ends a blank line. CR CR LF is one line end
   * that was converted twice, so the byte after it must be in the buffer.
   */
  static boolean endsBlankLine(byte[] bytes, int at) {
    return bytes[at - 1] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  /** Whether the byte there ends a line that the byte before it has not ended: CRLF is one end. */
  static boolean countsLine(byte[] bytes, int at) {
    return bytes[at] == '\r' || (bytes[at] == '\n' && bytes[at - 1] != '\r');
  }
}
