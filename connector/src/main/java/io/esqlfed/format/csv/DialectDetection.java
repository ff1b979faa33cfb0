package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.setting.UserText;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Detects the unset parts of a dialect from a file's head alone. If two dialects are plausible, it
 * fails and names the setting that decides.
 */
final class DialectDetection {
  private static final String DELIMITERS = ",;\t|";

  /** Matches the line that tells Excel the delimiter. */
  private static final Pattern SEP_LINE = Pattern.compile("(?i)(\"?)sep=([\\t -~])\\1\\2*[\\r\\n]");

  private static final Pattern OUTSIDE_NUMBER = Pattern.compile("(?<!\\d),|,(?!\\d)");

  private static final int SEP_LINE_LOOKAHEAD = 256;

  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final List<String> usualHeader;
  private final QuotingDetection quoting;
  private int start;
  private long line = 1;

  private DialectDetection(TextBuffer buffer, CsvSettings settings, List<String> usualHeader) {
    this.usualHeader = usualHeader;
    this.buffer = buffer;
    this.settings = settings;
    this.start = buffer.position();
    this.quoting = new QuotingDetection(buffer.path(), settings, this::parse);
  }

  /** Parses the head with the detected dialect. The buffer must be at the start of the file. */
  static ParsedHead detect(TextBuffer buffer, CsvSettings settings, List<String> usualHeader) {
    var detection = new DialectDetection(buffer, settings, usualHeader);
    ParsedHead head = detection.detect();
    detection.refuseEscapedSeparators(head);
    return head;
  }

  private ParsedHead detect() {
    char delimiter = settings.dialect.delimiter();
    buffer.fillTo(start + SEP_LINE_LOOKAHEAD);
    Matcher sep =
        SEP_LINE.matcher(buffer.text(start, Math.min(start + SEP_LINE_LOOKAHEAD, buffer.limit())));
    if (sep.lookingAt()) {
      start += sep.end();
      line++;
      return quoting.best(settings.detectsDelimiter ? sep.group(2).charAt(0) : delimiter);
    }
    ParsedHead usual = quoting.best(delimiter);
    return !settings.detectsDelimiter || isUnambiguous(usual) ? usual : withBestDelimiter(usual);
  }

  /** Spares a clean file the search: no other delimiter occurs in its first record. */
  private boolean isUnambiguous(ParsedHead usual) {
    HeadRecord row = usual.firstRow();
    HeadRecord first = usual.firstRecord();
    return first != null
        && usual.preamble().isEmpty()
        && first.fields() > 1
        && (row == null || row.fields() == first.fields())
        && otherDelimiters()
            .allMatch(
                other ->
                    Words.find(buffer.bytes(), first.start(), first.end(), other) == first.end());
  }

  private ParsedHead withBestDelimiter(ParsedHead usual) {
    List<ParsedHead> splitting =
        Stream.concat(
                Stream.of(usual), otherDelimiters().mapToObj(other -> quoting.best((char) other)))
            .filter(head -> head.width() > 1)
            .toList();
    // A record that one delimiter splits like the rows is the header, so no other delimiter may
    // treat it as a title.
    long headerLine =
        splitting.stream()
            .filter(ParsedHead::isMostlyEven)
            .mapToLong(DialectDetection::firstLine)
            .min()
            .orElse(Long.MAX_VALUE);
    List<ParsedHead> candidates =
        splitting.stream().filter(head -> firstLine(head) <= headerLine).toList();
    List<ParsedHead> even = candidates.stream().filter(ParsedHead::isEven).toList();
    if (even.size() == 1) {
      return even.get(0);
    } else if (!even.isEmpty()) {
      if (even.contains(usual)
          && !commasMayBeText(usual, even)
          && even.stream().allMatch(head -> head == usual || head.width() < usual.width())) {
        return usual;
      }
      throw unclear("its rows split evenly in more than one way", even);
    }
    List<ParsedHead> mostlyEven = candidates.stream().filter(ParsedHead::isMostlyEven).toList();
    if (mostlyEven.size() == 1) {
      return mostlyEven.get(0);
    } else if (candidates.isEmpty() || candidates.contains(usual)) {
      return usual;
    }
    candidates.forEach(this::refuseEscapedSeparators);
    throw unclear("its first record splits into fields, but its rows are then uneven", candidates);
  }

  /**
   * Returns whether a head was split at commas that may belong to its values: in the first record,
   * all of them are between digits, or another delimiter leaves one in every field.
   */
  private boolean commasMayBeText(ParsedHead head, List<ParsedHead> others) {
    HeadRecord first = head.firstRecord();
    return first != null
        && head.dialect().delimiter() == ','
        && (!OUTSIDE_NUMBER.matcher(buffer.text(first.start(), first.end())).find()
            || others.stream().anyMatch(other -> other != head && hasCommaInEveryField(other)));
  }

  private static boolean hasCommaInEveryField(ParsedHead head) {
    HeadRecord first = head.firstRecord();
    return first != null
        && head.records().texts(first).stream().allMatch(text -> text.contains(","));
  }

  private static long firstLine(ParsedHead head) {
    HeadRecord first = head.firstRecord();
    return first == null ? 0 : first.line();
  }

  /** Refuses a head whose rows are even only if backslashes escape delimiters and line ends. */
  private void refuseEscapedSeparators(ParsedHead head) {
    Dialect dialect = head.dialect();
    boolean hasEscapedSeparator =
        settings.detectsBackslash
            && IntStream.of(dialect.delimiter(), '\n', '\r').anyMatch(head::holdsEscaped);
    if (hasEscapedSeparator && !head.isEven() && parse(dialect.escaped()).isEven()) {
      throw new EsqlfedException(
          buffer.path()
              + ": its rows are even only if a backslash escapes the character after it. "
              + RecordAdvice.ESCAPED_MODE.text());
    }
  }

  private ParsedHead parse(Dialect dialect) {
    return new ParsedHead(buffer, settings, dialect, start, line, usualHeader);
  }

  private IntStream otherDelimiters() {
    Dialect set = settings.dialect;
    return DELIMITERS
        .chars()
        .filter(other -> other != set.delimiter() && other != set.quote() && other != set.escape());
  }

  /** The message gives the likeliest delimiter first. */
  private EsqlfedException unclear(String why, List<ParsedHead> heads) {
    String choices =
        heads.stream()
            .sorted(
                Comparator.comparing((ParsedHead head) -> commasMayBeText(head, heads))
                    .thenComparing(head -> -head.width()))
            .map(head -> head.dialect().delimiter())
            .map(delimiter -> "delimiter='" + UserText.shown(delimiter.toString()) + "'")
            .collect(Collectors.joining(" or "));
    return new EsqlfedException(
        "%s: %s. Set delimiter to the character that separates the fields: %s."
            .formatted(buffer.path(), why, choices));
  }
}
