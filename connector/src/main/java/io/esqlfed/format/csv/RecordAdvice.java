package io.esqlfed.format.csv;

import io.esqlfed.format.Advice;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds the setting that would read a malformed record, by trying each on it. */
final class RecordAdvice {
  static final Advice BACKSLASH_QUOTES =
      Advice.sure("Its quotes are escaped by backslashes, so set mode=quoted.");
  static final Advice ESCAPED_MARKS = Advice.sure("Set mode=escaped.");
  static final Advice PLAIN_QUOTES =
      Advice.possible("If quotes are plain text in this file, set quote=none.");
  static final Advice OTHER_ENCODING =
      Advice.sure("Set encoding to the file's, such as encoding=windows-1252.");

  private static final Advice QUOTED_FIELDS =
      Advice.sure("Its fields are quoted, so set quote='\"'.");
  private static final Advice HASH_COMMENT =
      Advice.sure("It looks like a comment, so set comment='#'.");
  private static final String PADDING =
      "If its last fields are only left out, set pad_short_rows=true.";

  /** More trailing records than this are bad rows and no footer. */
  private static final int MAX_FOOTER = 20;

  /** A dialect, and the advice that names the setting for it. */
  private record Fix(UnaryOperator<Dialect> dialect, Advice advice) {}

  /** In order of how little they change. */
  private static final List<Fix> CURES =
      List.of(
          new Fix(dialect -> dialect.quotes() ? dialect : dialect.quoted(), QUOTED_FIELDS),
          new Fix(Dialect::backslashQuoted, BACKSLASH_QUOTES),
          new Fix(
              dialect -> dialect.withQuoting(Dialect.NONE, Dialect.NONE, Dialect.Escapes.ANY),
              PLAIN_QUOTES),
          new Fix(Dialect::escaped, ESCAPED_MARKS));

  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final Framing framing;
  private final int minFields;
  private final int width;

  RecordAdvice(TextBuffer buffer, CsvSettings settings, Framing framing, int minFields, int width) {
    this.buffer = buffer;
    this.settings = settings;
    this.framing = framing;
    this.minFields = minFields;
    this.width = width;
  }

  /** For a first row that does not fit the table, what the rest of the head shows of the cause. */
  static Advice forFirstRow(ParsedHead trial) {
    HeadRecord first = trial.firstRow();
    if (first == null || trial.fitting().test(first)) {
      return Advice.NONE;
    }
    List<HeadRecord> rows = trial.rows();
    if (trial.header() == null) {
      return rows.stream()
          .filter(trial.fitting())
          .findFirst()
          .map(
              row ->
                  "If the table starts on line %s, set skip_rows=%s."
                      .formatted(row.line(), trial.skipRowsFor(row)))
          .map(text -> new Advice(text, first.lastFilled() == 0))
          .orElse(Advice.NONE);
    }
    int preamble = trial.preamble().isEmpty() ? Preamble.length(trial.records()) : 0;
    if (preamble > 0) {
      HeadRecord header = trial.records().from(preamble).get(0);
      return Advice.sure(
          "The header seems to be on line %s, so set skip_rows=%s."
              .formatted(header.line(), trial.skipRowsFor(header)));
    } else if (first.fields() < trial.width()
        || rows.size() < 2
        || rows.stream().anyMatch(trial.fitting())) {
      return Advice.NONE;
    }
    int skipRows = trial.skipRowsFor(first);
    return Advice.sure(
        RecordKind.of(trial.records(), first, rows.subList(1, rows.size())) == RecordKind.VALUES
            ? "No row fits the header. To read them without it, set %s."
                .formatted(HeadErrors.withoutHeader(trial, skipRows))
            : "No row fits the header. Set skip_rows=%s if this line names the columns, and also header_row to false if it does not."
                .formatted(skipRows));
  }

  /** The first other dialect in which the record that starts there is a row. */
  Optional<Advice> otherDialect(int start) {
    int end = Math.min(buffer.limit(), start + TextBuffer.HEAD);
    return CURES.stream()
        .filter(
            cure ->
                settings.detectsBackslash
                    && isRow(cure.dialect.apply(framing.dialect()), start, end))
        .map(Fix::advice)
        .findFirst();
  }

  /** For a record whose end cannot be told. */
  Advice forDamage(int start) {
    return otherDialect(start).orElse(framing.dialect().quotes() ? PLAIN_QUOTES : Advice.NONE);
  }

  /** For a malformed record with that many fields, given what the head advises for it. */
  Advice forRecord(int start, int end, int fields, Advice fromHead) {
    byte[] bytes = buffer.bytes();
    if (!buffer.isDecodable(start, end)) {
      return OTHER_ENCODING;
    }
    Optional<Advice> dialect = otherDialect(start);
    if (dialect.isPresent()) {
      return dialect.get();
    } else if (settings.detectsBackslash && start > 1 && bytes[start - 2] == '\\') {
      return Advice.possible("If the backslash above it protects a line end, set mode=escaped.");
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

  /** How many records there are from that one to the end, unless some of them are rows; else 0. */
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
