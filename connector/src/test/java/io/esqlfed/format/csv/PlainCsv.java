package io.esqlfed.format.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Parses CSV a field at a time, with no state machine, as a reference for the scanners. */
final class PlainCsv {
  /** Holds a record's fields, which are null where empty and unquoted. */
  record CsvRow(List<String> fields, boolean isMalformed, String raw) {}

  private final String text;
  private final Dialect dialect;
  private int at;
  private boolean isMalformed;

  private PlainCsv(String text, Dialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  /** Parses text that ends in LF, or returns nothing if it ends inside a quote or an escape. */
  static Optional<List<CsvRow>> parse(String text, Dialect dialect) {
    try {
      return Optional.of(new PlainCsv(text, dialect).rows());
    } catch (StringIndexOutOfBoundsException ranOffTheEnd) {
      return Optional.empty();
    }
  }

  private List<CsvRow> rows() {
    List<CsvRow> rows = new ArrayList<>();
    for (; at < text.length(); at++) {
      if (!dialect.comment().isEmpty() && text.startsWith(dialect.comment(), at)) {
        while (!Dialect.isLineEnd(text.charAt(at))) {
          at++;
        }
      } else if (!Dialect.isLineEnd(text.charAt(at))) {
        rows.add(row());
      }
    }
    return rows;
  }

  private CsvRow row() {
    int start = at;
    isMalformed = false;
    List<String> fields = new ArrayList<>();
    fields.add(field());
    while (text.charAt(at) == dialect.delimiter()) {
      at++;
      fields.add(field());
    }
    return new CsvRow(fields, isMalformed, text.substring(start, at));
  }

  private String field() {
    int start = at;
    skipSpaces();
    if (text.charAt(at) != dialect.quote()) {
      at = start;
      String bare = bare();
      return bare.isEmpty() ? null : bare;
    }
    var value = new StringBuilder();
    for (at++; text.charAt(at) != dialect.quote() || text.charAt(at + 1) == dialect.quote(); at++) {
      char next = text.charAt(at + 1);
      boolean escapes =
          dialect.escaping() == Dialect.Escapes.ANY
              || next == dialect.quote()
              || next == dialect.escape();
      at +=
          text.charAt(at) == dialect.quote() || (text.charAt(at) == dialect.escape() && escapes)
              ? 1
              : 0;
      value.append(text.charAt(at));
    }
    at++;
    skipSpaces();
    isMalformed |= !bare().isEmpty();
    return value.toString();
  }

  private String bare() {
    var value = new StringBuilder();
    for (; text.charAt(at) != dialect.delimiter() && !Dialect.isLineEnd(text.charAt(at)); at++) {
      at += text.charAt(at) == dialect.escape() && !dialect.quotes() ? 1 : 0;
      value.append(text.charAt(at));
    }
    return value.toString();
  }

  private void skipSpaces() {
    while (text.charAt(at) == ' ') {
      at++;
    }
  }
}
