package io.esqlfed.format.ndjson;

/**
 * Signals where text stops being valid JSON. It is also thrown at the end of the buffer, once for
 * every fill, so it has no stack trace.
 */
final class InvalidJson extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** This is an index in the buffer. */
  final int at;

  /** This is true if the text is valid but nested past the limit. */
  final boolean isTooDeep;

  private InvalidJson(int at, String expected, boolean isTooDeep) {
    super(expected, null, false, false);
    this.at = at;
    this.isTooDeep = isTooDeep;
  }

  static InvalidJson expected(String what, int at) {
    return new InvalidJson(at, what, false);
  }

  static InvalidJson tooDeep(int at) {
    return new InvalidJson(at, "less nesting", true);
  }
}
