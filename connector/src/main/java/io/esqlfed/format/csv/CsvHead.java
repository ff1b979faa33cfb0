package io.esqlfed.format.csv;

import io.esqlfed.Warning;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.infer.FileNumbers;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a file's head settles, the same in inference and in every task. Its methods look at the
 * head's text, so they must be called before the buffer moves on.
 */
final class CsvHead {
  static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d[\\d. ]*,\\d+-?");

  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final ParsedHead trial;
  private final List<String> header;
  private final int width;

  private CsvHead(TextBuffer buffer, CsvSettings settings, List<String> usualHeader) {
    this.buffer = buffer;
    this.settings = settings;
    trial = DialectDetection.detect(buffer, settings, usualHeader);
    HeadErrors.refuseDoubts(trial);
    header = trial.names();
    width = trial.width();
  }

  /** Reads the head of the file at whose start the buffer stands, and consumes none of it. */
  static CsvHead read(TextBuffer buffer, CsvSettings settings) {
    return read(buffer, settings, List.of());
  }

  /**
   * The same, and quicker if the file starts with the header that another file of the dataset had.
   */
  static CsvHead read(TextBuffer buffer, CsvSettings settings, List<String> usualHeader) {
    HeadErrors.refuseWideEncoding(buffer);
    return new CsvHead(buffer, settings, usualHeader);
  }

  ParsedHead trial() {
    return trial;
  }

  Dialect dialect() {
    return trial.dialect();
  }

  /** Its trimmed names, the empty ones included; empty when it has none. */
  List<String> header() {
    return header;
  }

  /** How many fields its rows have; 0 when it has neither header nor rows. */
  int width() {
    return width;
  }

  /** The index in the buffer at which the rows begin. Blank lines above the first are no rows. */
  int dataStart() {
    HeadRecord first = firstRowOfOneColumn();
    return first == null ? trial.dataStart() : first.start();
  }

  long dataLine() {
    HeadRecord first = firstRowOfOneColumn();
    return first == null ? trial.dataLine() : first.line();
  }

  /** What the file calls its first fields; one with no name is called by its position. */
  List<String> names(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            field ->
                field < header.size() && !header.get(field).isEmpty()
                    ? header.get(field)
                    : settings.columnPrefix + field)
        .toList();
  }

  /** The header, if the file itself proves that files with this header have backslash escapes. */
  @Nullable List<String> escapedHeader() {
    boolean isProved =
        dialect().escaping() == Dialect.Escapes.MARKS
            && !QuotingDetection.isSparkPart(buffer.path());
    return isProved ? header : null;
  }

  /** How the head writes its fractions. This costs a look at every value in it. */
  FileNumbers numbers() {
    return new HeadColumns(trial.records(), trial.rows()).numbers();
  }

  /** Whether the first row has a value that may be a number with a decimal comma. */
  boolean startsWithDecimalComma() {
    HeadRecord first = trial.firstRow();
    return first != null
        && (dialect().delimiter() != ',' || first.hasQuotedField())
        && trial.records().texts(first).stream().anyMatch(DECIMAL_COMMA.asMatchPredicate());
  }

  /** The settings' rules for cells, and those that the head shows. */
  TextRules rules() {
    TextRules.LateQuotes quotes = TextRules.LateQuotes.NONE;
    if (settings.detectsQuotes && !dialect().quotes() && !trial.holds((byte) '"')) {
      quotes =
          trial.holds((byte) ',')
              ? TextRules.LateQuotes.DOUBLED
              : TextRules.LateQuotes.DOUBLED_OR_COMMA;
    }
    return settings.rules.inFile(settings.detectsSpaces && padsEveryDelimiter(), quotes);
  }

  List<Warning> warnings() {
    HeadRecord names = trial.header();
    List<Warning> warnings = new ArrayList<>();
    if (names != null && !trial.preamble().isEmpty()) {
      HeadRecord title = trial.preamble().get(0);
      warnings.add(
          new Warning(
              "title_skipped",
              "%s: %s was skipped as a title, and line %s is the header. Set skip_rows to choose otherwise."
                  .formatted(
                      buffer.path(),
                      DataErrors.quote(buffer.text(title.start(), title.end())),
                      names.line())));
    }
    if (names != null
        && Collections.frequency(
                header.subList(0, Math.min(header.size(), names.lastFilled() + 1)), "")
            > 1) {
      warnings.add(
          new Warning(
              "sparse_header",
              "%s: several columns have no name. If the names are on the next line, set skip_rows=%s."
                  .formatted(buffer.path(), trial.skipRowsFor(names) + 1)));
    }
    return warnings;
  }

  private @Nullable HeadRecord firstRowOfOneColumn() {
    HeadRecord first = settings.hasHeader || width != 1 ? null : trial.firstRow();
    // An empty record such as "" comes before the first row that holds a value.
    return first != null && first.recordsBefore() == 0 ? first : null;
  }

  private boolean padsEveryDelimiter() {
    HeadRecord first = trial.firstRecord();
    return first != null
        && first.lastFilled() > 0
        && buffer.text(first.start(), first.end()).contains(dialect().delimiter() + " ")
        && padsEveryDelimiter(first)
        && trial.table().allMatch(this::padsEveryDelimiter);
  }

  /**
   * A quoted field needs no space. Any other cell starts at the mirror of its field's first byte.
   */
  private boolean padsEveryDelimiter(HeadRecord record) {
    long[] cells = trial.records().cells(record);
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
