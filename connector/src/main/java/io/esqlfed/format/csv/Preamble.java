package io.esqlfed.format.csv;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a table's header below titles, or below a block of keys and values. */
final class Preamble {
  /** More one-cell records than this are a table of one column. */
  private static final int MAX_RECORDS = 20;

  private Preamble() {}

  /** Counts the records above the header. */
  static int length(HeadRecords records) {
    int header = titles(records);
    for (int index = header + 1; index <= MAX_RECORDS && records.get(index) != null; index++) {
      header = startsTable(records, index) ? index : header;
    }
    return header;
  }

  /** Counts the records above a table that have only their first cell filled. */
  private static int titles(HeadRecords records) {
    int count = 0;
    HeadRecord first = records.get(0);
    HeadRecord next = first;
    while (count < MAX_RECORDS && next != null && next.lastFilled() == 0 && next.fault() == null) {
      next = records.get(++count);
    }
    if (count == 0 || first == null || next == null || !mayBeHeader(next)) {
      return 0;
    }
    List<HeadRecord> rows = records.from(count + 1);
    boolean isTable = rows.isEmpty() ? next.afterGap() : records.mostFit(next, rows);
    // Otherwise the file has one column, and one value contains the delimiter.
    return isTable || first.fields() == next.fields() ? count : 0;
  }

  /** A record starts a table if it shows two of three signs: a gap, a new width and names. */
  private static boolean startsTable(HeadRecords records, int index) {
    HeadRecord candidate = requireNonNull(records.get(index));
    HeadRecord next = records.get(index + 1);
    if (next == null || !mayBeHeader(candidate)) {
      return false;
    }
    boolean isAfterGap = candidate.afterGap() && !next.afterGap();
    boolean hasNewWidth = above(records, index).allMatch(record -> differs(record, candidate));
    if (!(isAfterGap || hasNewWidth) || !records.mostFit(candidate, records.from(index + 1))) {
      return false;
    }
    List<HeadRecord> rows = records.from(index + 1);
    RecordKind kind = RecordKind.of(records, candidate, rows);
    if (hasNewWidth && kind == RecordKind.VALUES) {
      // This table has no header, unless the records above are rows of it that lack values.
      return isAfterGap
          && above(records, index).allMatch(record -> record.fields() < candidate.fields());
    } else if (hasNewWidth) {
      return kind == RecordKind.NAMES || (isAfterGap && kind == RecordKind.UNCLEAR);
    }
    // Among rows of the same table, this would be a bad row or a concatenated file's header.
    List<String> names = records.texts(candidate);
    return kind == RecordKind.NAMES
        && above(records, index)
            .noneMatch(
                record ->
                    records.texts(record).equals(names)
                        || RecordKind.of(records, record, rows) == RecordKind.VALUES);
  }

  private static Stream<HeadRecord> above(HeadRecords records, int index) {
    return IntStream.range(0, index).mapToObj(i -> requireNonNull(records.get(i)));
  }

  private static boolean mayBeHeader(HeadRecord record) {
    return record.lastFilled() > 0 && record.fault() == null;
  }

  /** Compares filled cells, because a spreadsheet pads a preamble with delimiters. */
  private static boolean differs(HeadRecord above, HeadRecord header) {
    return above.lastFilled() < header.lastFilled()
        || (above.lastFilled() > header.lastFilled() && above.fields() != header.fields());
  }
}
