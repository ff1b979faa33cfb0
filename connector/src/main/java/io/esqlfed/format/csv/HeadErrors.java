package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.Advice;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.regex.Pattern;

/** Refuses heads, in every error mode, that might lose rows however they were read. */
final class HeadErrors {
  private static final Pattern SPACED_NUMBERS = Pattern.compile("-?\\d[-+.e\\d]*+ [-+.e\\d ]++");

  private HeadErrors() {}

  /** UTF-16 with no byte order mark passes for UTF-8 with a NUL beside each letter. */
  static void refuseWideEncoding(TextBuffer buffer) {
    int at = buffer.position();
    buffer.fillTo(at + Long.BYTES);
    byte[] bytes = buffer.bytes();
    if (buffer.limit() >= at + Long.BYTES && Words.read(bytes, at) == 0) {
      throw new DamagedFileException(
          buffer.path() + " starts with NUL bytes, as a file does whose writer crashed.");
    }
    boolean isBigEndian = bytes[at] == 0 && bytes[at + 2] == 0;
    if (buffer.limit() >= at + 4 && (isBigEndian || (bytes[at + 1] == 0 && bytes[at + 3] == 0))) {
      throw new EsqlfedException(
          "%s starts with NUL bytes, as UTF-16 with no byte order mark does. Set encoding=%s."
              .formatted(buffer.path(), isBigEndian ? "UTF-16BE" : "UTF-16LE"));
    }
  }

  /** Refuses a head whose header is damaged, or might be on another line. */
  static void refuseDoubts(ParsedHead head) {
    TextBuffer buffer = head.records().buffer;
    HeadRecord damaged = head.damaged();
    HeadRecord header = head.header();
    HeadRecord comment = head.doubtfulComment();
    if (damaged != null) {
      throw broken(buffer, damaged, String.valueOf(damaged.fault()), RecordAdvice.PLAIN_QUOTES);
    } else if (header == null) {
      return;
    } else if (header.fault() != null) {
      Advice advice = header.hasQuotedField() ? RecordAdvice.PLAIN_QUOTES : Advice.NONE;
      throw broken(buffer, header, "in the header, " + header.fault(), advice);
    } else if (!buffer.isDecodable(header.start(), header.end())) {
      String reason = "in the header, " + buffer.undecodableReason();
      // Text in another encoding has no control characters.
      boolean isBinary = buffer.text(header.start(), header.end()).chars().anyMatch(c -> c < '\t');
      throw broken(buffer, header, reason, isBinary ? Advice.NONE : Advice.OTHER_ENCODING);
    } else if (comment != null) {
      throw doubt(
          head,
          comment,
          "may be a comment or the header. If it is a comment, set skip_rows=%s. If it is the header, set comment=''."
              .formatted(head.skipRowsFor(header)));
    } else if (head.hasDoubtfulPreamble()) {
      throw doubtfulPreamble(head, header);
    }
  }

  private static EsqlfedException doubtfulPreamble(ParsedHead head, HeadRecord header) {
    HeadRecord first = head.preamble().get(0);
    boolean isOneColumn = first.fields() == 1 && head.dialect().delimiter() == ',';
    String headerText = head.records().buffer.text(header.start(), header.end());
    if (isOneColumn
        && head.preamble().size() == 1
        && CsvHead.DECIMAL_COMMA.matcher(headerText).matches()) {
      return doubt(
          head,
          first,
          "seems to be the header of one column with decimal commas. Set delimiter=';'. If it is a title, set skip_rows to 1 and header_row to false.");
    }
    int skipRows = head.skipRowsFor(header);
    return doubt(
        head,
        first,
        "seems to stand above a table that starts on line %s. Set %s. If it is the header itself, %s."
            .formatted(
                header.line(),
                head.headerHoldsValues() ? withoutHeader(head, skipRows) : "skip_rows=" + skipRows,
                isOneColumn
                    ? "of the only column, set delimiter to ';'"
                    : "set skip_rows to zero"));
  }

  /** Refuses a header that is more likely a row, unless the user has said which it is. */
  static void refuseRowAsHeader(ParsedHead head) {
    HeadRecord header = head.header();
    if (header == null || !head.records().settings.checksHeader) {
      return;
    }
    String asData = withoutHeader(head, head.skipRowsFor(header));
    if (head.headerHoldsValues()) {
      throw doubt(
          head,
          header,
          ("looks like a row of data and not like a header. Set %s, and read any files that do have a"
                  + " header as a dataset of their own. If it does name the columns, set header_row to true.")
              .formatted(asData));
    } else if (head.width() == 1 && SPACED_NUMBERS.matcher(head.names().get(0)).matches()) {
      throw doubt(
          head,
          header,
          "looks like numbers with spaces between them and not like a header. Set delimiter=' ' and %s."
              .formatted(asData));
    }
  }

  /** Refuses a row of units, which would become a row of the table and make its columns text. */
  static void refuseUnitsAsRow(ParsedHead head) {
    HeadRecord first = head.firstRow();
    if (first != null
        && head.records().settings.checksUnitsRow
        && head.fitting().test(first)
        && head.firstRowHoldsUnits()) {
      boolean isFullerThanHeader =
          head.names().contains("") && !head.records().texts(first).contains("");
      throw doubt(
          head,
          first,
          (isFullerThanHeader
                  ? "looks like the header and not like a row of data. Set skip_rows="
                      + head.skipRowsFor(first)
                      + "."
                  : "looks like units or descriptions and not like a row of data. Set units_row=true to skip it.")
              + " If it is data, set units_row to false.");
    }
  }

  /** Returns the settings that skip that many records and read the rest with no header. */
  static String withoutHeader(ParsedHead head, int skipRows) {
    boolean skipsMore = skipRows > head.records().settings.skipRows;
    return "header_row=false" + (skipsMore ? " and skip_rows=" + skipRows : "");
  }

  private static EsqlfedException doubt(ParsedHead head, HeadRecord record, String problem) {
    TextBuffer buffer = head.records().buffer;
    String text = DataErrors.quote(buffer.text(record.start(), record.end()));
    return new EsqlfedException(
        "%s, line %s: %s %s".formatted(buffer.path(), record.line(), text, problem));
  }

  private static EsqlfedException broken(
      TextBuffer buffer, HeadRecord record, String reason, Advice advice) {
    return DataErrors.damaged(
        buffer.path(),
        buffer.recordPosition(record.start(), record.end(), record.line()),
        reason,
        advice);
  }
}
