package io.esqlfed.format.csv;

import io.esqlfed.format.Advice;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds the setting that would read a malformed record, by trying each on it. */
record RecordAdvice(
    TextBuffer buffer, CsvSettings settings, Framing framing, int minFields, int width) {
  static final Advice BACKSLASH_QUOTES =
      Advice.sure("Its quotes are escaped by backslashes, so set mode=quoted.");
  static final Advice ESCAPED_MODE = Advice.sure("Set mode=escaped.");
  static final Advice PLAIN_QUOTES =
      Advice.possible("If quotes are plain text in this file, set quote=none.");

  private static final Advice STRAY_QUOTE =
      Advice.possible(
          PLAIN_QUOTES.text()
              + " If no field holds a line end, turn multi_line off, and only this line is broken.");
  private static final Advice QUOTED_FIELDS =
      Advice.sure("Its fields are quoted, so set quote='\"'.");
  private static final Advice HASH_COMMENT =
      Advice.sure("It looks like a comment, so set comment='#'.");
  private static final String PADDING =
      "If its last fields are only left out, set pad_short_rows=true.";

  /** More trailing records than this are bad rows rather than a footer. */
  private static final int MAX_FOOTER = 20;

  /** Pairs a change of dialect with the advice that names its setting. */
  private record Fix(UnaryOperator<Dialect> dialect, Advice advice) {}

  /** The smallest change comes first. */
  private static final List<Fix> FIXES =
      List.of(
          new Fix(dialect -> dialect.quotes() ? dialect : dialect.quoted(), QUOTED_FIELDS),
          new Fix(Dialect::backslashQuoted, BACKSLASH_QUOTES),
          new Fix(
              dialect -> dialect.withQuoting(Dialect.NONE, Dialect.NONE, Dialect.Escapes.ANY),
              PLAIN_QUOTES),
          new Fix(Dialect::escaped, ESCAPED_MODE));

  /** Returns the advice that the rest of the head suggests for a first row that does not fit. */
  static Advice forFirstRow(ParsedHead head) {
    HeadRecord first = head.firstRow();
    if (first == null || head.fitting().test(first)) {
      return Advice.NONE;
    }
    List<HeadRecord> rows = head.rows();
    if (head.header() == null) {
      String text = "If the table starts on line %s, set skip_rows=%s.";
      return rows.stream()
          .filter(head.fitting())
          .findFirst()
          .map(row -> text.formatted(row.line(), head.skipRowsFor(row)))
          .map(advice -> new Advice(advice, first.lastFilled() == 0))
          .orElse(Advice.NONE);
    }
    int preamble = head.preamble().isEmpty() ? Preamble.length(head.records()) : 0;
    if (preamble > 0) {
      HeadRecord header = head.records().from(preamble).get(0);
      return Advice.sure(
          "The header seems to be on line %s, so set skip_rows=%s."
              .formatted(header.line(), head.skipRowsFor(header)));
    } else if (first.fields() < head.width()
        || rows.size() < 2
        || rows.stream().anyMatch(head.fitting())) {
      return Advice.NONE;
    }
    int skipRows = head.skipRowsFor(first);
    return Advice.sure(
        RecordKind.of(head.records(), first, rows.subList(1, rows.size())) == RecordKind.VALUES
            ? "No row fits the header. To read them without it, set %s."
                .formatted(HeadErrors.withoutHeader(head, skipRows))
            : "No row fits the header. Set skip_rows=%s if this line names the columns, and also header_row to false if it does not."
                .formatted(skipRows));
  }

  /** Returns the advice for the first other dialect in which the record is a valid row. */
  Optional<Advice> otherDialect(int start) {
    int end = Math.min(buffer.limit(), start + TextBuffer.HEAD);
    return FIXES.stream()
        .filter(
            fix ->
                settings.detectsBackslash
                    && isRow(fix.dialect.apply(framing.dialect()), start, end))
        .map(Fix::advice)
        .findFirst();
  }

  /** Returns the advice for a record whose end cannot be found. */
  Advice forDamage(int start) {
    return otherDialect(start).orElse(framing.dialect().quotes() ? STRAY_QUOTE : Advice.NONE);
  }

  Advice forRecord(int start, int end, int fields, Advice fromHead) {
    byte[] bytes = buffer.bytes();
    if (!buffer.isDecodable(start, end)) {
      return Advice.OTHER_ENCODING;
    }
    if (!framing.dialect().spansLines()
        && isRow(framing.dialect().spanningLines(), start, buffer.limit())) {
      return Advice.possible("If its fields hold line ends, set multi_line=true.");
    }
    Optional<Advice> dialect = otherDialect(start);
    if (dialect.isPresent()) {
      return dialect.get();
    } else if (settings.detectsBackslash && start > 1 && bytes[start - 2] == '\\') {
      return Advice.possible("If the backslash above it escapes a line end, set mode=escaped.");
    } else if (bytes[start] == '#' && settings.slashComments && fields != width) {
      return HASH_COMMENT;
    } else if (!fromHead.equals(Advice.NONE)) {
      return fromHead;
    }
    String padding = fields < minFields ? PADDING : "";
    int footer = fields == width ? 0 : footerLength(start);
    if (footer == 0 || (footer > 1 && fields > width)) {
      return Advice.possible(padding);
    }
    String skipping = "If every file ends in such a footer, set skip_footer=" + footer + ".";
    return Advice.possible(
        (fields == 1 ? skipping + " " + padding : padding + " " + skipping).strip());
  }

  /** Counts the records from that one to the end, or returns 0 if they cannot be a footer. */
  private int footerLength(int start) {
    List<Integer> starts =
        buffer.hasEnded()
            ? new FooterSearch(framing, MAX_FOOTER + 1).lastRecords(buffer, start)
            : List.of();
    boolean isFooter =
        starts.size() <= MAX_FOOTER
            && starts.stream().noneMatch(at -> isRow(framing.dialect(), at, buffer.limit()));
    return isFooter ? starts.size() : 0;
  }

  private boolean isRow(Dialect dialect, int start, int limit) {
    var parser = new RecordParser(Framing.of(dialect), settings.maxFieldSize);
    return parser.parse(buffer.bytes(), start, limit, false)
        && parser.fault == null
        && parser.fields >= minFields
        && parser.lastFilled >= 0
        && parser.lastFilled < width;
  }
}
