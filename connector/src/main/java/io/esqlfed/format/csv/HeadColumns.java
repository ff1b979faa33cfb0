package io.esqlfed.format.csv;

import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.infer.CandidateTypes;
import io.esqlfed.format.infer.FileNumbers;
import io.esqlfed.format.infer.Tally;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Infers column types from some rows of a file's head, and compares records with them. */
final class HeadColumns {
  /** These null markers are never used as column names. */
  static final Set<String> NULL_MARKERS = Set.of("", "NULL", "null", "NA", "N/A", "#N/A", "\\N");

  private final HeadRecords records;
  private final CandidateTypes candidates;
  private final List<Tally> tallies = new ArrayList<>();
  private final boolean hasRows;

  HeadColumns(HeadRecords records, List<HeadRecord> rows) {
    this.records = records;
    candidates = records.settings.candidates(records.dialect, cell -> "");
    hasRows = !rows.isEmpty();
    for (HeadRecord row : rows) {
      long[] cells = typedCells(row);
      for (int field = 0; field < cells.length; field++) {
        tally(field).add(records.buffer.bytes(), cells[field]);
      }
    }
  }

  FileNumbers numbers() {
    return FileNumbers.of(tallies, records.dialect.delimiter());
  }

  /** Counts the cells that have their column's type or, if there are no rows, any type. */
  int fitting(HeadRecord record) {
    return cells(record, true).size();
  }

  /** Returns the record's cells that are in a typed column but do not have its type. */
  List<String> mismatches(HeadRecord record) {
    return hasRows ? cells(record, false) : List.of();
  }

  /** Returns whether a typed column is null. The first may be an index, so it is ignored. */
  boolean lacksValue(HeadRecord record) {
    List<String> texts = records.texts(record);
    return IntStream.range(1, texts.size())
        .anyMatch(field -> tally(field).isTyped() && NULL_MARKERS.contains(texts.get(field)));
  }

  private List<String> cells(HeadRecord record, boolean fits) {
    long[] cells = typedCells(record);
    byte[] bytes = records.buffer.bytes();
    NullWords nullWords = records.settings.rules.nullWords();
    List<String> found = new ArrayList<>();
    for (int field = 0; field < cells.length; field++) {
      boolean isComparable =
          (!hasRows || tally(field).isTyped())
              && !Cell.isNull(cells[field])
              && !nullWords.matchOrBlank(bytes, cells[field]);
      if (isComparable && tally(field).fits(bytes, cells[field]) == fits) {
        found.add(Cell.text(bytes, Cell.trim(bytes, cells[field])));
      }
    }
    return found;
  }

  private long[] typedCells(HeadRecord record) {
    long[] cells = records.cells(record);
    Arrays.setAll(cells, i -> records.settings.rules.applyTyped(records.buffer.bytes(), cells[i]));
    return cells;
  }

  private Tally tally(int field) {
    while (tallies.size() <= field) {
      tallies.add(new Tally(candidates, NameMatching.EXACT));
    }
    return tallies.get(field);
  }
}
