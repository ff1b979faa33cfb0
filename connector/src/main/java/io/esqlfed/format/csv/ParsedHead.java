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

/** Holds a file's head as one dialect parses it: any preamble, the header and the rows. */
final class ParsedHead {
  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final HashLines hashLines;
  private final HeadRecords records;

  /** This many records come before the header. */
  private final int preamble;

  /** This is the last line above the rows: a header, units, a comment or a skipped record. */
  private final @Nullable HeadRecord lastAbove;

  private final List<String> names;
  private final int start;
  private final long line;

  /** Most heads have no backslash, so one cached search serves every escaped character. */
  private @Nullable Boolean holdsBackslash;

  /** A first record that equals {@code usualHeader} is the header, with no further search. */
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
    return records.dialect;
  }

  HeadRecords records() {
    return records;
  }

  /** Returns null if the file has no header record. */
  @Nullable HeadRecord header() {
    return hasHeaderRecord() ? records.get(preamble) : null;
  }

  /** Returns the trimmed names, including empty ones, or an empty list without a header. */
  List<String> names() {
    return names;
  }

  /** Returns whether the header's cells have the types of the rows below it. */
  boolean headerHoldsValues() {
    return hasHeaderRecord() && RecordKind.holdsValues(records, preamble);
  }

  boolean firstRowHoldsUnits() {
    return hasHeaderRecord() && RecordKind.holdsUnits(records, firstRowIndex());
  }

  /** Returns the records between any comments and the header. */
  List<HeadRecord> preamble() {
    return preamble == 0 ? List.of() : records.from(0).subList(0, preamble);
  }

  /** Returns whether the preamble may be data, because it is not just titles above a gap. */
  boolean hasDoubtfulPreamble() {
    HeadRecord header = header();
    return preamble > 0
        && header != null
        && !(header.afterGap() && preamble().stream().allMatch(title -> title.lastFilled() == 0));
  }

  /** Returns a line that could be either the header or a comment, or null. */
  @Nullable HeadRecord doubtfulComment() {
    return hashLines.doubtful();
  }

  @Nullable HeadRecord lastAbove() {
    return lastAbove;
  }

  /** Returns a record above the rows whose end cannot be found, or null. */
  @Nullable HeadRecord damaged() {
    return lastAbove != null && lastAbove.isDamaged() ? lastAbove : null;
  }

  /** Returns the value of {@code skip_rows} that makes this record the first. */
  int skipRowsFor(HeadRecord record) {
    return settings.skipRows
        + (settings.slashComments ? hashLines.count() : 0)
        + record.recordsBefore();
  }

  /** Returns the buffer index at which the rows begin. */
  int dataStart() {
    return lastAbove == null ? start : lastAbove.end() + 1;
  }

  long dataLine() {
    return lastAbove == null ? line : lastAbove.nextLine();
  }

  /** Returns the header's field count, or else the rows' most common (or, if padded, largest). */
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

  int minFields() {
    HeadRecord header = header();
    if (header != null) {
      return records.minFieldsBelow(header);
    }
    return settings.padsShortRows ? 1 : width();
  }

  /** Returns whether the header and all rows are well formed and fit the table's width. */
  boolean isEven() {
    return !hasFault() && rows().stream().allMatch(fitting());
  }

  boolean isMostlyEven() {
    return HeadRecords.mostFit(minFields(), width(), rows());
  }

  /** Returns a test for the rows that fit the table's width. */
  Predicate<HeadRecord> fitting() {
    int minFields = minFields();
    int width = width();
    return row -> row.fits(minFields, width);
  }

  boolean hasFault() {
    return damaged() != null || table().anyMatch(record -> record.fault() != null);
  }

  /** Returns the header, if there is one, and the rows. */
  Stream<HeadRecord> table() {
    return records.from(preamble).stream();
  }

  /** Returns the header or else the first row, without parsing the others. */
  @Nullable HeadRecord firstRecord() {
    return records.get(preamble);
  }

  /** Returns the first row, without parsing the others. */
  @Nullable HeadRecord firstRow() {
    return records.get(firstRowIndex());
  }

  /** Returns the head's rows, except those that a scan may skip. */
  List<HeadRecord> rows() {
    return records.from(firstRowIndex());
  }

  /** Returns whether the head has a backslash before that character. */
  boolean holdsEscaped(int character) {
    if (holdsBackslash == null) {
      holdsBackslash = holds((byte) '\\');
    }
    return holdsBackslash && holds((byte) '\\', (byte) character);
  }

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

  /** Returns the record below the header that {@code units_row} skips, unless it is empty. */
  private @Nullable HeadRecord unitsRow() {
    HeadRecord header = settings.hasUnitsRow ? header() : null;
    HeadRecord next = header == null ? null : records.get(preamble + 1);
    return header != null && next != null && next.recordsBefore() == header.recordsBefore() + 1
        ? next
        : null;
  }

  /** Skips {@code skip_rows} records, and returns the last of them. */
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
