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
 * Holds the records of a file's head from one line on, in one dialect. They are parsed lazily,
 * because a clean file needs only its first few. Empty records, comments and records that may be
 * the footer are left out.
 */
final class HeadRecords {
  /** A header and two rows are always parsed, however long they are. */
  private static final int MIN_RECORDS = 3;

  final TextBuffer buffer;
  final CsvSettings settings;
  final Dialect dialect;
  private final HeadCursor cursor;
  private final RecordParser parser;

  private final List<HeadRecord> records = new ArrayList<>();

  /** The records parsed last are held back, because they are the footer unless more follow. */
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

  @Nullable HeadRecord get(int index) {
    while (!ended && records.size() <= index) {
      readNext();
    }
    return index < records.size() ? records.get(index) : null;
  }

  List<HeadRecord> from(int index) {
    while (!ended) {
      readNext();
    }
    return records.subList(Math.min(index, records.size()), records.size());
  }

  /** Returns cells that are valid until the buffer is filled or another dialect parses them. */
  long[] cells(HeadRecord record) {
    return parser.parse(buffer.bytes(), record.start(), record.end() + 1, false)
        ? parser.cells()
        : new long[0];
  }

  /** Returns a record's fields as trimmed text. */
  List<String> texts(HeadRecord record) {
    return LongStream.of(cells(record))
        .mapToObj(cell -> buffer.text(Cell.start(cell), Cell.end(cell)).strip())
        .toList();
  }

  /** Returns whether most of the rows have as many fields as that header requires. */
  boolean mostFit(HeadRecord header, List<HeadRecord> rows) {
    return mostFit(minFieldsBelow(header), header.fields(), rows);
  }

  static boolean mostFit(int minFields, int width, List<HeadRecord> rows) {
    return 2 * rows.stream().filter(row -> row.fits(minFields, width)).count() > rows.size();
  }

  /** Returns the fewest fields that a row may have. An unnamed last field may be left out. */
  int minFieldsBelow(HeadRecord header) {
    int optional = header.lastFilled() < header.fields() - 1 ? 1 : 0;
    return settings.padsShortRows ? 1 : header.fields() - optional;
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
    // The header is kept even if the footer is longer than the table.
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
