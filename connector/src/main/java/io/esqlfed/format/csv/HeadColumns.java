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

/** The types of the columns in some rows of a file's head. */
final class HeadColumns {
  /** The ways to write null that nobody would call a column by. */
  static final Set<String> NO_NAMES = Set.of("", "NULL", "null", "NA", "N/A", "#N/A", "\\N");

  private final HeadRecords records;
  private final CandidateTypes candidates;
  private final List<Tally> tallies = new ArrayList<>();
  private final boolean hasRows;

  HeadColumns(HeadRecords records, List<HeadRecord> rows) {
    this.records = records;
    candidates = records.settings().candidates(records.dialect(), cell -> "");
    hasRows = !rows.isEmpty();
    for (HeadRecord row : rows) {
      long[] cells = typedCells(row);
      for (int field = 0; field < cells.length; field++) {
        tally(field).add(records.buffer().bytes(), cells[field]);
      }
    }
  }

  FileNumbers numbers() {
    return FileNumbers.of(tallies, records.dialect().delimiter());
  }

  /**
   * How many of a record's cells have their column's type or, where there are no rows, any type.
   */
  int fitting(HeadRecord record) {
    return cells(record, true).size();
  }

  /** Those of a record's cells that are in a column that has a type, and are not of that type. */
  List<String> badValues(HeadRecord record) {
    return hasRows ? cells(record, false) : List.of();
  }

  /**
   * Whether a cell after the first, which may be an index's, is null in a column that has a type.
   */
  boolean lacksValue(HeadRecord record) {
    List<String> texts = records.texts(record);
    return IntStream.range(1, texts.size())
        .anyMatch(field -> tally(field).isTyped() && NO_NAMES.contains(texts.get(field)));
  }

  private List<String> cells(HeadRecord record, boolean fits) {
    long[] cells = typedCells(record);
    byte[] bytes = records.buffer().bytes();
    NullWords nullWords = records.settings().rules.nullWords();
    List<String> found = new ArrayList<>();
    for (int field = 0; field < cells.length; field++) {
      boolean hasSay =
          (!hasRows || tally(field).isTyped())
              && !Cell.isNull(cells[field])
              && !nullWords.matchOrBlank(bytes, cells[field]);
      if (hasSay && tally(field).fits(bytes, cells[field]) == fits) {
        found.add(Cell.text(bytes, Cell.trim(bytes, cells[field])));
      }
    }
    return found;
  }

  private long[] typedCells(HeadRecord record) {
    long[] cells = records.cells(record);
    Arrays.setAll(
        cells, i -> records.settings().rules.applyTyped(records.buffer().bytes(), cells[i]));
    return cells;
  }

  private Tally tally(int field) {
    while (tallies.size() <= field) {
      tallies.add(new Tally(candidates, NameMatching.EXACT));
    }
    return tallies.get(field);
  }
}
