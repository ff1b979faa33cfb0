package io.esqlfed.format.csv;

import io.esqlfed.format.csv.HeadCursor.Seen;
import io.esqlfed.format.infer.FileNumbers;
import io.esqlfed.format.infer.Readings;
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
  private final Readings readings;
  private final List<Tally> tallies = new ArrayList<>();
  private final boolean hasRows;

  HeadColumns(HeadRecords records, List<Seen> rows) {
    this.records = records;
    readings = records.settings().readings(records.dialect(), cell -> "");
    hasRows = !rows.isEmpty();
    for (Seen row : rows) {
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
  int fitting(Seen record) {
    return cells(record, true).size();
  }

  /** Those of a record's cells that are in a column that has a type, and are not of that type. */
  List<String> misfits(Seen record) {
    return hasRows ? cells(record, false) : List.of();
  }

  /**
   * Whether a cell after the first, which may be an index's, is null in a column that has a type.
   */
  boolean lacksValue(Seen record) {
    List<String> texts = records.texts(record);
    return IntStream.range(1, texts.size())
        .anyMatch(field -> tally(field).isTyped() && NO_NAMES.contains(texts.get(field)));
  }

  private List<String> cells(Seen record, boolean fits) {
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

  private long[] typedCells(Seen record) {
    long[] cells = records.cells(record);
    Arrays.setAll(
        cells, i -> records.settings().rules.applyTyped(records.buffer().bytes(), cells[i]));
    return cells;
  }

  private Tally tally(int field) {
    while (tallies.size() <= field) {
      tallies.add(new Tally(readings, NameMatching.EXACT));
    }
    return tallies.get(field);
  }
}
