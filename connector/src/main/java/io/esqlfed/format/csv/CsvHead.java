package io.esqlfed.format.csv;

import io.esqlfed.Warning;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.infer.FileNumbers;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a file's head determines, which is the same in inference and in every task. Its
 * methods read the head's text, so they must be called before the buffer advances.
 */
final class CsvHead {
  static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d[\\d. ]*,\\d+-?");

  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final ParsedHead parsed;
  private final int width;

  /**
   * Reads the head without consuming it. The buffer must be at the start of the file.
   *
   * @param usualHeader is another file's header or empty; a match saves the search for titles
   */
  CsvHead(TextBuffer buffer, CsvSettings settings, List<String> usualHeader) {
    HeadErrors.refuseWideEncoding(buffer);
    this.buffer = buffer;
    this.settings = settings;
    parsed = DialectDetection.detect(buffer, settings, usualHeader);
    HeadErrors.refuseDoubts(parsed);
    width = parsed.width();
  }

  ParsedHead parsed() {
    return parsed;
  }

  Dialect dialect() {
    return parsed.dialect();
  }

  /** Returns the trimmed names, including empty ones, or an empty list without a header. */
  List<String> header() {
    return parsed.names();
  }

  /** Returns the number of fields in a row, or 0 if the file has neither header nor rows. */
  int width() {
    return width;
  }

  /** Returns the buffer index at which the rows begin. Leading blank lines are not rows. */
  int dataStart() {
    HeadRecord first = firstRowOfOneColumn();
    return first == null ? parsed.dataStart() : first.start();
  }

  long dataLine() {
    HeadRecord first = firstRowOfOneColumn();
    return first == null ? parsed.dataLine() : first.line();
  }

  /** Returns the names of the first fields. An unnamed field is named by its position. */
  List<String> names(int count) {
    List<String> header = header();
    return IntStream.range(0, count)
        .mapToObj(
            field ->
                field < header.size() && !header.get(field).isEmpty()
                    ? header.get(field)
                    : settings.columnPrefix + field)
        .toList();
  }

  /** Returns the header if the file's content proves that it uses backslash escapes. */
  @Nullable List<String> escapedHeader() {
    boolean isProved =
        dialect().escaping() == Dialect.Escapes.STRUCTURAL
            && !QuotingDetection.isSparkPart(buffer.path());
    return isProved ? header() : null;
  }

  /** Returns the head's number style, at the cost of parsing every value in it. */
  FileNumbers numbers() {
    return new HeadColumns(parsed.records(), parsed.rows()).numbers();
  }

  boolean startsWithDecimalComma() {
    HeadRecord first = parsed.firstRow();
    return first != null
        && (dialect().delimiter() != ',' || first.hasQuotedField())
        && parsed.records().texts(first).stream().anyMatch(DECIMAL_COMMA.asMatchPredicate());
  }

  /** Returns the configured rules for cells, plus those detected in the head. */
  TextRules rules() {
    TextRules.LateQuotes quotes = TextRules.LateQuotes.NONE;
    if (settings.detectsQuotes && !dialect().quotes() && !parsed.holds((byte) '"')) {
      quotes =
          parsed.holds((byte) ',')
              ? TextRules.LateQuotes.DOUBLED
              : TextRules.LateQuotes.DOUBLED_OR_COMMA;
    }
    return settings.rules.inFile(settings.detectsSpaces && padsEveryDelimiter(), quotes);
  }

  List<Warning> warnings() {
    HeadRecord names = parsed.header();
    if (names == null) {
      return List.of();
    }
    List<Warning> warnings = new ArrayList<>();
    if (!parsed.preamble().isEmpty()) {
      HeadRecord title = parsed.preamble().get(0);
      String text = DataErrors.quote(buffer.text(title.start(), title.end()));
      warnings.add(
          new Warning(
              "title_skipped",
              "%s: %s was skipped as a title, and line %s is the header. Set skip_rows to choose otherwise."
                  .formatted(buffer.path(), text, names.line())));
    }
    if (header().stream().limit(names.lastFilled() + 1L).filter(String::isEmpty).count() > 1) {
      warnings.add(
          new Warning(
              "sparse_header",
              "%s: several columns have no name. If the names are on the next line, set skip_rows=%s."
                  .formatted(buffer.path(), parsed.skipRowsFor(names) + 1)));
    }
    return warnings;
  }

  private @Nullable HeadRecord firstRowOfOneColumn() {
    HeadRecord first = settings.hasHeader || width != 1 ? null : parsed.firstRow();
    // An empty record such as "" comes before the first row that holds a value.
    return first != null && first.recordsBefore() == 0 ? first : null;
  }

  private boolean padsEveryDelimiter() {
    HeadRecord first = parsed.firstRecord();
    return first != null
        && first.lastFilled() > 0
        && buffer.text(first.start(), first.end()).contains(dialect().delimiter() + " ")
        && padsEveryDelimiter(first)
        && parsed.table().allMatch(this::padsEveryDelimiter);
  }

  /** A quoted field needs no space. Other cells start at the mirror of their first byte. */
  private boolean padsEveryDelimiter(HeadRecord record) {
    long[] cells = parsed.records().cells(record);
    byte[] bytes = buffer.bytes();
    return LongStream.of(cells)
        .skip(1)
        .allMatch(
            cell ->
                Cell.isNull(cell)
                    || Cell.kind(cell) == Cell.QUOTED
                    || bytes[Cell.start(cell) - TextBuffer.mirror(bytes, 0)] == ' ');
  }
}
