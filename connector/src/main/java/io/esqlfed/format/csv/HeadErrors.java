package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.Advice;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.regex.Pattern;

/** The heads that are refused in every error mode, because any reading of them might lose rows. */
final class HeadErrors {
  private static final Pattern SPACED_NUMBERS = Pattern.compile("-?\\d[-+.e\\d]*+ [-+.e\\d ]++");

  private HeadErrors() {}

  /** UTF-16 with no byte order mark passes for UTF-8 with a NUL beside each letter. */
  static void refuseWideEncoding(TextBuffer buffer) {
    int at = buffer.position();
    buffer.fillTo(at + 4);
    byte[] bytes = buffer.bytes();
    boolean isBigEndian = bytes[at] == 0 && bytes[at + 2] == 0;
    if (buffer.limit() >= at + 4 && (isBigEndian || (bytes[at + 1] == 0 && bytes[at + 3] == 0))) {
      throw new EsqlfedException(
          "%s starts with NUL bytes, as UTF-16 with no byte order mark does. Set encoding=%s."
              .formatted(buffer.path(), isBigEndian ? "UTF-16BE" : "UTF-16LE"));
    }
  }

  /** Refuses a head whose header is damaged, or might be another line. */
  static void refuseDoubts(ParsedHead trial) {
    TextBuffer buffer = trial.records().buffer();
    HeadRecord damaged = trial.damaged();
    HeadRecord header = trial.header();
    HeadRecord comment = trial.doubtfulComment();
    if (damaged != null) {
      throw broken(buffer, damaged, String.valueOf(damaged.fault()), RecordAdvice.PLAIN_QUOTES);
    } else if (header == null) {
      return;
    } else if (header.fault() != null) {
      Advice advice = header.hasQuotedField() ? RecordAdvice.PLAIN_QUOTES : Advice.NONE;
      throw broken(buffer, header, "in the header, " + header.fault(), advice);
    } else if (!buffer.isDecodable(header.start(), header.end())) {
      throw broken(
          buffer,
          header,
          "in the header, " + CsvFramer.undecodable(buffer),
          RecordAdvice.OTHER_ENCODING);
    } else if (comment != null) {
      throw doubt(
          buffer,
          comment,
          "may be a comment or the header. If it is a comment, set skip_rows=%s. If it is the header, set comment=''."
              .formatted(trial.skipRowsFor(header)));
    } else if (trial.hasDoubtfulPreamble()) {
      boolean isOneColumn =
          trial.preamble().get(0).fields() == 1 && trial.dialect().delimiter() == ',';
      if (isOneColumn
          && trial.preamble().size() == 1
          && CsvHead.DECIMAL_COMMA.matcher(buffer.text(header.start(), header.end())).matches()) {
        throw doubt(
            buffer,
            trial.preamble().get(0),
            "seems to head one column with decimal commas. Set delimiter=';'. If it is a title, set skip_rows to 1 and header_row to false.");
      }
      throw doubt(
          buffer,
          trial.preamble().get(0),
          "seems to stand above a table that starts on line %s. Set %s. If it is the header itself, %s."
              .formatted(
                  header.line(),
                  tableStart(trial, header),
                  isOneColumn
                      ? "of the only column, set delimiter to ';'"
                      : "set skip_rows to zero"));
    }
  }

  /** Refuses a header that is more likely a row, unless the user has said which it is. */
  static void refuseRowAsHeader(ParsedHead trial) {
    HeadRecord header = trial.header();
    if (header != null && trial.records().settings().checksHeader && trial.headerHoldsValues()) {
      throw doubt(
          trial.records().buffer(),
          header,
          ("looks like a row of data and not like a header. Set %s, and read any files that do have a"
                  + " header as a dataset of their own. If it does name the columns, set header_row to true.")
              .formatted(withoutHeader(trial, trial.skipRowsFor(header))));
    } else if (header != null
        && trial.records().settings().checksHeader
        && trial.width() == 1
        && SPACED_NUMBERS.matcher(trial.names().get(0)).matches()) {
      throw doubt(
          trial.records().buffer(),
          header,
          "looks like numbers with spaces between them and not like a header. Set delimiter=' ' and %s."
              .formatted(withoutHeader(trial, trial.skipRowsFor(header))));
    }
  }

  /** Refuses a row of units, which would become a row of the table and make its columns text. */
  static void refuseUnitsAsRow(ParsedHead trial) {
    HeadRecord first = trial.firstRow();
    if (first != null
        && trial.records().settings().checksUnitsRow
        && trial.fitting().test(first)
        && trial.firstRowHoldsUnits()) {
      boolean isFullerThanHeader =
          trial.names().contains("") && !trial.records().texts(first).contains("");
      throw doubt(
          trial.records().buffer(),
          first,
          (isFullerThanHeader
                  ? "looks like the header and not like a row of data. Set skip_rows="
                      + trial.skipRowsFor(first)
                      + "."
                  : "looks like units or descriptions and not like a row of data. Set units_row=true to skip it.")
              + " If it is data, set units_row to false.");
    }
  }

  /** The settings that read a file as having no header, from the record after that many. */
  static String withoutHeader(ParsedHead trial, int skipRows) {
    boolean skipsMore = skipRows > trial.records().settings().skipRows;
    return "header_row=false" + (skipsMore ? " and skip_rows=" + skipRows : "");
  }

  private static String tableStart(ParsedHead trial, HeadRecord first) {
    int skipRows = trial.skipRowsFor(first);
    return trial.headerHoldsValues() ? withoutHeader(trial, skipRows) : "skip_rows=" + skipRows;
  }

  private static EsqlfedException doubt(TextBuffer buffer, HeadRecord record, String problem) {
    return new EsqlfedException(
        "%s, line %s: %s %s"
            .formatted(
                buffer.path(),
                record.line(),
                DataErrors.quote(buffer.text(record.start(), record.end())),
                problem));
  }

  private static EsqlfedException broken(
      TextBuffer buffer, HeadRecord record, String reason, Advice advice) {
    return DataErrors.damaged(
        buffer.path(), buffer.place(record.start(), record.end(), record.line()), reason, advice);
  }
}
