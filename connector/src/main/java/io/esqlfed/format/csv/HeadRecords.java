package io.esqlfed.format.csv;

import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file's head from one line on, under one dialect. They are parsed as they are
 * asked for, because a clean file needs only its first few. Empty records, comments and records
 * that may be the footer are left out.
 */
final class HeadRecords {
  /** A header and two rows are looked at however long they are. */
  private static final int MIN_RECORDS = 3;

  private final TextBuffer buffer;
  private final CsvSettings settings;
  private final HeadCursor cursor;
  private final RecordParser parser;
  private final Dialect dialect;
  private final List<HeadRecord> records = new ArrayList<>();

  /** The last records that were parsed, which are the footer unless more follow. */
  private final Deque<HeadRecord> held = new ArrayDeque<>();

  private int bound = HeadCursor.UNBOUNDED;
  private boolean ended;

  HeadRecords(TextBuffer buffer, CsvSettings settings, Framing framing, int start, long line) {
    this.buffer = buffer;
    this.settings = settings;
    dialect = framing.dialect();
    cursor = new HeadCursor(buffer, framing, settings.maxFieldSize, start, line);
    parser = new RecordParser(framing, settings.maxFieldSize);
  }

  Dialect dialect() {
    return dialect;
  }

  TextBuffer buffer() {
    return buffer;
  }

  CsvSettings settings() {
    return settings;
  }

  @Nullable HeadRecord get(int index) {
    while (!ended && records.size() <= index) {
      readNext();
    }
    return index < records.size() ? records.get(index) : null;
  }

  /** All the records from that one on. */
  List<HeadRecord> from(int index) {
    while (!ended) {
      readNext();
    }
    return records.subList(Math.min(index, records.size()), records.size());
  }

  /** A record's cells, which are valid until the buffer is filled or another dialect parses it. */
  long[] cells(HeadRecord record) {
    return parser.parse(buffer.bytes(), record.start(), record.end() + 1, false)
        ? parser.cells()
        : new long[0];
  }

  /** A record's fields as text, without their padding. */
  List<String> texts(HeadRecord record) {
    return LongStream.of(cells(record))
        .mapToObj(cell -> buffer.text(Cell.start(cell), Cell.end(cell)).strip())
        .toList();
  }

  /** Whether most of the rows have the fields of that header. */
  boolean mostFit(HeadRecord header, List<HeadRecord> rows) {
    int minFields = settings.padsShortRows ? 1 : header.minFieldsBelow();
    return 2 * rows.stream().filter(row -> row.fits(minFields, header.fields())).count()
        > rows.size();
  }

  private void readNext() {
    boolean isFirst = bound == HeadCursor.UNBOUNDED;
    HeadRecord next =
        cursor.next(
            isFirst && settings.slashComments && settings.hasHeader,
            records.size() < MIN_RECORDS ? HeadCursor.UNBOUNDED : bound);
    if (next == null) {
      ended = true;
      return;
    } else if (isFirst && next.isFilled()) {
      bound = next.end() + TextBuffer.HEAD;
    }
    held.add(next);
    // A footer longer than the table never takes the header with it.
    if (held.size() > settings.skipFooter || (isFirst && settings.hasHeader)) {
      HeadRecord record = held.remove();
      if (record.isFilled() && !isSlashComment(record)) {
        records.add(record);
      }
    }
  }

  private boolean isSlashComment(HeadRecord record) {
    return settings.slashComments
        && record.fields() == 1
        && HeadCursor.startsWithSlashes(buffer.bytes(), record.start());
  }
}
