package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.Cell;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Works out how a file protects its fields, once its delimiter is given. */
final class QuotingDetection {
  /** How Spark names the files that it writes, also in buckets and on Databricks. */
  private static final Pattern SPARK_PART =
      Pattern.compile(
          "(?:^|/)part-\\d+-[^/]*\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}[^/]*[-.]c\\d{3}[^/]*$");

  /** A spreadsheet quotes the cells that hold its region's list separator, also between tabs. */
  private static final String LIST_SEPARATORS = ",;";

  private final CsvSettings settings;
  private final Function<Dialect, ParsedHead> trials;
  private final boolean isSparkPart;

  QuotingDetection(String path, CsvSettings settings, Function<Dialect, ParsedHead> trials) {
    this.settings = settings;
    this.trials = trials;
    isSparkPart = isSparkPart(path);
  }

  static boolean isSparkPart(String path) {
    return path.contains("part-") && SPARK_PART.matcher(path).find();
  }

  /** The head as it is read with the best quoting for that delimiter. */
  ParsedHead best(char delimiter) {
    ParsedHead usual = trials.apply(settings.dialect.withDelimiter(delimiter));
    if (settings.detectsQuotes && usual.holds((byte) '"')) {
      ParsedHead quoted = withBestEscape(trials.apply(usual.dialect().quoted()));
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
                || LIST_SEPARATORS.chars().anyMatch(mark -> quotesJustCellsWith(mark, quoted))));
  }

  private static boolean quotesJustCellsWith(int mark, ParsedHead quoted) {
    return quoted.table().anyMatch(HeadRecord::hasQuotedField)
        && quoted.table().allMatch(record -> quotesJustCellsWith(mark, quoted.records(), record));
  }

  private static boolean quotesJustCellsWith(int mark, HeadRecords records, HeadRecord record) {
    long[] cells = records.cells(record);
    byte[] bytes = records.buffer().bytes();
    return LongStream.of(cells)
        .allMatch(
            cell ->
                (Cell.kind(cell) == Cell.QUOTED)
                    == (Words.find(bytes, Cell.start(cell), Cell.end(cell), mark)
                        < Cell.end(cell)));
  }

  /**
   * A backslash is data, unless the head parses only when it escapes quotes, or the file's name or
   * header says that it does and the head has nothing against that.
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
    ParsedHead escaped = trials.apply(standard.dialect().backslashQuoted());
    boolean isProved =
        isSuspected && (escaped.isEven() || (standard.hasFault() && !escaped.hasFault()));
    return isProved || (isExpected && !contradictsEscapes(standard, escaped)) ? escaped : standard;
  }

  private static boolean contradictsEscapes(ParsedHead standard, ParsedHead escaped) {
    byte quote = (byte) standard.dialect().quote();
    if (!standard.holds((byte) '\\') && !standard.holds(quote, quote)) {
      return false;
    }
    return escaped.table().anyMatch(seen -> seen.hasDoubledQuote() || seen.hasNeedlessEscape())
        || (standard.isEven() && !escaped.isEven());
  }
}
