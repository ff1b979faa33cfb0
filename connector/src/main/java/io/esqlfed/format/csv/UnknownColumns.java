package io.esqlfed.format.csv;

import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds the cells of a file's fields that match no column, if the scan reports or rescues those.
 */
final class UnknownColumns {
  record UnknownField(String name, int base) {}

  private final CellBatch batch;
  private final TextBuffer buffer;
  private final TextRules rules;

  /** The slots are reused from file to file. */
  private final List<Integer> slots = new ArrayList<>();

  private final List<UnknownField> fields = new ArrayList<>();

  /** Each field is watched until it holds a value. */
  private final List<UnknownField> unreported = new ArrayList<>();

  UnknownColumns(CellBatch batch, TextBuffer buffer, TextRules rules) {
    this.batch = batch;
    this.buffer = buffer;
    this.rules = rules;
  }

  void startFile() {
    fields.clear();
    unreported.clear();
  }

  /** Returns the base of the slot that receives the field. */
  int add(String name) {
    if (fields.size() == slots.size()) {
      slots.add(batch.addSlot());
    }
    var field = new UnknownField(name, slots.get(fields.size()));
    fields.add(field);
    unreported.add(field);
    return field.base();
  }

  List<UnknownField> fields() {
    return fields;
  }

  /** Reports each field that holds its first value in a batch of that many rows. */
  void report(int rows, ReadObserver observer) {
    if (!unreported.isEmpty()) {
      unreported.removeIf(field -> reportsValue(field, rows, observer));
    }
  }

  boolean holdsValue(UnknownField field, int row) {
    long cell =
        Cell.trim(
            buffer.bytes(), rules.applyTyped(buffer.bytes(), batch.cells()[field.base() + row]));
    return !Cell.isNull(cell) && Cell.length(cell) > 0;
  }

  private boolean reportsValue(UnknownField field, int rows, ReadObserver observer) {
    for (int row = 0; row < rows; row++) {
      if (holdsValue(field, row)) {
        observer.unknownField(batch.recordPosition(buffer, row), field.name());
        return true;
      }
    }
    return false;
  }
}
