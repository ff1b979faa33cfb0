package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.Cell;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Detects how a file quotes and escapes its fields, given its delimiter. */
final class QuotingDetection {
  /** Matches the names of files that Spark writes, including bucketed and Databricks ones. */
  private static final Pattern SPARK_PART =
      Pattern.compile(
          "(?:^|/)part-\\d+-[^/]*\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}[^/]*[-.]c\\d{3}[^/]*$");

  /** A spreadsheet quotes cells that hold its locale's list separator, even in a TSV file. */
  private static final String LIST_SEPARATORS = ",;";

  private final CsvSettings settings;
  private final Function<Dialect, ParsedHead> parser;
  private final boolean isSparkPart;

  QuotingDetection(String path, CsvSettings settings, Function<Dialect, ParsedHead> parser) {
    this.settings = settings;
    this.parser = parser;
    isSparkPart = isSparkPart(path);
  }

  static boolean isSparkPart(String path) {
    return path.contains("part-") && SPARK_PART.matcher(path).find();
  }

  /** Parses the head with the best quoting for that delimiter. */
  ParsedHead best(char delimiter) {
    ParsedHead usual = parser.apply(settings.dialect.withDelimiter(delimiter));
    if (settings.detectsQuotes && usual.holds((byte) '"')) {
      ParsedHead quoted = withBestEscape(parser.apply(usual.dialect().quoted()));
      return quotesMatter(usual, quoted) ? quoted : usual;
    }
    return usual.dialect().quotes() ? withBestEscape(usual) : usual;
  }

  private static boolean quotesMatter(ParsedHead plain, ParsedHead quoted) {
    // A header that skip_rows passes over still shows how the file is written.
    HeadRecord header = quoted.lastAbove();
    return (header != null && header.hasQuotedField() && header.fault() == null)
        || (quoted.isEven() && !plain.isEven())
        || (!quoted.hasFault()
            && (quoted.table().anyMatch(HeadRecord::hasDoubledQuote)
                || LIST_SEPARATORS
                    .chars()
                    .anyMatch(separator -> quotesJustCellsWith(separator, quoted))));
  }

  private static boolean quotesJustCellsWith(int separator, ParsedHead quoted) {
    return quoted.table().anyMatch(HeadRecord::hasQuotedField)
        && quoted
            .table()
            .allMatch(record -> quotesJustCellsWith(separator, quoted.records(), record));
  }

  private static boolean quotesJustCellsWith(
      int separator, HeadRecords records, HeadRecord record) {
    long[] cells = records.cells(record);
    byte[] bytes = records.buffer.bytes();
    return LongStream.of(cells)
        .allMatch(
            cell ->
                (Cell.kind(cell) == Cell.QUOTED)
                    == (Words.find(bytes, Cell.start(cell), Cell.end(cell), separator)
                        < Cell.end(cell)));
  }

  /**
   * Treats a backslash as data, unless the head parses only when it escapes quotes, or the file's
   * name or header implies escapes and the head does not contradict that.
   */
  private ParsedHead withBestEscape(ParsedHead standard) {
    if (!settings.detectsBackslash) {
      return standard;
    }
    boolean isExpected = isSparkPart || settings.knowsEscapes(standard::names);
    boolean isSuspected = standard.holdsEscaped(standard.dialect().quote()) && !standard.isEven();
    if (!isExpected && !isSuspected) {
      return standard;
    }
    ParsedHead escaped = parser.apply(standard.dialect().backslashQuoted());
    boolean isProved =
        isSuspected && (escaped.isEven() || (standard.hasFault() && !escaped.hasFault()));
    return isProved || (isExpected && !contradictsEscapes(standard, escaped)) ? escaped : standard;
  }

  private static boolean contradictsEscapes(ParsedHead standard, ParsedHead escaped) {
    byte quote = (byte) standard.dialect().quote();
    if (!standard.holds((byte) '\\') && !standard.holds(quote, quote)) {
      return false;
    }
    return escaped
            .table()
            .anyMatch(record -> record.hasDoubledQuote() || record.hasNeedlessEscape())
        || (standard.isEven() && !escaped.isEven());
  }
}
