package io.esqlfed.format.csv;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.TextBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** A file's head as one dialect reads it: what comes above the table, its header, and its rows. */
final class ParsedHead {
  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final HashLines hashLines;
  private final HeadRecords records;

  /** How many of the records stand above the header. */
  private final int preamble;

  /** The last line above the rows: the header, a comment, or a record that is skipped. */
  private final @Nullable HeadRecord lastAbove;

  private final List<String> names;
  private final int start;
  private final long line;

  /** Most heads hold none, which one search settles for every mark. */
  private @Nullable Boolean holdsBackslash;

  /**
   * A first record with the {@code usualHeader} is the header, which spares the search below it.
   */
  ParsedHead(
      TextBuffer buffer,
      CsvSettings settings,
      Dialect dialect,
      int start,
      long line,
      List<String> usualHeader) {
    this.buffer = buffer;
    this.settings = settings;
    this.start = start;
    this.line = line;
    Framing framing = Framing.of(dialect);
    HeadRecord skipped =
        skipRows(new HeadCursor(buffer, framing, settings.maxFieldSize, start, line));
    hashLines =
        skipped == null
            ? HashLines.read(buffer, settings, framing, start, line)
            : HashLines.read(buffer, settings, framing, skipped.end() + 1, skipped.nextLine());
    records = hashLines.below();
    HeadRecord first = hasHeaderRecord() ? records.get(0) : null;
    List<String> firstNames = first == null ? List.of() : records.texts(first);
    boolean isUsual = firstNames.size() > 1 && firstNames.equals(usualHeader);
    preamble = settings.detectsTitles && first != null && !isUsual ? Preamble.length(records) : 0;
    HeadRecord fieldsLine = hashLines.fieldsLine();
    if (fieldsLine != null) {
      names = hashLines.fieldNames(fieldsLine);
    } else {
      names = preamble == 0 ? firstNames : records.texts(records.from(preamble).get(0));
    }
    boolean isSkippingDamaged = skipped != null && skipped.isDamaged();
    lastAbove =
        isSkippingDamaged
            ? skipped
            : ObjectUtils.firstNonNull(unitsRow(), header(), hashLines.lastComment(), skipped);
  }

  Dialect dialect() {
    return records.dialect();
  }

  HeadRecords records() {
    return records;
  }

  /** Null in a file that has no such record. */
  @Nullable HeadRecord header() {
    return hasHeaderRecord() ? records.get(preamble) : null;
  }

  /**
   * The trimmed names of the columns, the empty ones included; none where the file has no header.
   */
  List<String> names() {
    return names;
  }

  /** Whether the header's cells are of the types of the rows below it. */
  boolean headerHoldsValues() {
    return hasHeaderRecord() && RecordKind.holdsValues(records, preamble);
  }

  /** Whether the first row holds no values, but says something of the columns. */
  boolean firstRowHoldsUnits() {
    return hasHeaderRecord() && RecordKind.holdsUnits(records, firstRowIndex());
  }

  /** The records between any comments and the header. */
  List<HeadRecord> preamble() {
    return preamble == 0 ? List.of() : records.from(0).subList(0, preamble);
  }

  /** Whether the preamble is more than titles above a gap, so that it may be data after all. */
  boolean hasDoubtfulPreamble() {
    HeadRecord header = header();
    return preamble > 0
        && header != null
        && !(header.afterGap() && preamble().stream().allMatch(title -> title.lastFilled() == 0));
  }

  /** A line that could as well be the header as a comment. */
  @Nullable HeadRecord doubtfulComment() {
    return hashLines.doubtful();
  }

  @Nullable HeadRecord lastAbove() {
    return lastAbove;
  }

  /** A record above the rows whose end cannot be told. */
  @Nullable HeadRecord damaged() {
    return lastAbove != null && lastAbove.isDamaged() ? lastAbove : null;
  }

  /** The value of {@code skip_rows} that makes one of the records the first. */
  int skipRowsFor(HeadRecord record) {
    return settings.skipRows
        + (settings.slashComments ? hashLines.count() : 0)
        + record.recordsBefore();
  }

  /** The index in the buffer at which the rows begin. */
  int dataStart() {
    return lastAbove == null ? start : lastAbove.end() + 1;
  }

  long dataLine() {
    return lastAbove == null ? line : lastAbove.nextLine();
  }

  /** How many fields a row has: the header's, or else the commonest or the most that rows have. */
  int width() {
    HeadRecord header = header();
    if (settings.hasHeader) {
      return header != null ? header.fields() : names().size();
    } else if (settings.padsShortRows) {
      return widest();
    }
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    rows().forEach(row -> counts.merge(row.fields(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  int widest() {
    return rows().stream().mapToInt(HeadRecord::fields).max().orElse(0);
  }

  /** The fewest fields that a row may have. */
  int minFields() {
    HeadRecord header = header();
    if (settings.padsShortRows) {
      return 1;
    }
    return header != null ? header.minFieldsBelow() : width();
  }

  /** Whether the header and every row are well formed and have the table's fields. */
  boolean isEven() {
    return !hasFault() && rows().stream().allMatch(fitting());
  }

  boolean isMostlyEven() {
    return 2 * rows().stream().filter(fitting()).count() > rows().size();
  }

  /** Tells the rows that have the table's fields. */
  Predicate<HeadRecord> fitting() {
    int minFields = minFields();
    int width = width();
    return row -> row.fits(minFields, width);
  }

  boolean hasFault() {
    return damaged() != null || table().anyMatch(seen -> seen.fault() != null);
  }

  /** The header, if there is one, and the rows. */
  Stream<HeadRecord> table() {
    return records.from(preamble).stream();
  }

  /** The header or else the first row, without the cost of reading the others. */
  @Nullable HeadRecord firstRecord() {
    return records.get(preamble);
  }

  /** The first row, without the cost of reading the others. */
  @Nullable HeadRecord firstRow() {
    return records.get(firstRowIndex());
  }

  /** The head's rows, without those that reading may skip. */
  List<HeadRecord> rows() {
    return records.from(firstRowIndex());
  }

  /** Whether the head holds a backslash before that character. */
  boolean holdsEscaped(int mark) {
    if (holdsBackslash == null) {
      holdsBackslash = holds((byte) '\\');
    }
    return holdsBackslash && holds((byte) '\\', (byte) mark);
  }

  /** Whether the head holds those bytes in a row. */
  boolean holds(byte... sequence) {
    int bound = dataStart() + TextBuffer.HEAD;
    buffer.fillTo(bound);
    byte[] bytes = buffer.bytes();
    int end = Math.min(bound, buffer.limit()) - (sequence.length - 1);
    for (int at = buffer.position(); (at = Words.find(bytes, at, end, sequence[0])) < end; at++) {
      if (Arrays.equals(bytes, at, at + sequence.length, sequence, 0, sequence.length)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasHeaderRecord() {
    return settings.hasHeader && hashLines.fieldsLine() == null;
  }

  private int firstRowIndex() {
    return (hasHeaderRecord() ? preamble + 1 : 0) + (unitsRow() == null ? 0 : 1);
  }

  /** The record below the header that {@code units_row} skips, unless that is empty. */
  private @Nullable HeadRecord unitsRow() {
    HeadRecord header = settings.hasUnitsRow ? header() : null;
    HeadRecord next = header == null ? null : records.get(preamble + 1);
    return header != null && next != null && next.recordsBefore() == header.recordsBefore() + 1
        ? next
        : null;
  }

  /** Passes over {@code skip_rows} records, and returns the last of them. */
  private @Nullable HeadRecord skipRows(HeadCursor cursor) {
    HeadRecord last = null;
    for (int i = 0; i < settings.skipRows; i++) {
      HeadRecord next =
          cursor.next(settings.slashComments && settings.hasHeader, HeadCursor.UNBOUNDED);
      last = next == null ? last : next;
    }
    return last;
  }
}
