package io.esqlfed.format.parquet;

import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.parquet.convert.Conversion;
import io.esqlfed.format.parquet.convert.UndecodableVariant;
import io.esqlfed.format.parquet.convert.ValueText;
import io.esqlfed.format.parquet.page.FieldReader;
import io.esqlfed.format.parquet.page.Workspace;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;

/** Decodes a bound column's field, converts the selected values, and reports the bad ones. */
final class ColumnReader {
  private final int index;
  private final BoundColumn column;
  private final FieldReader field;
  private final Vector raw;
  private final ValueText text;

  ColumnReader(int index, BoundColumn column, Workspace workspace) {
    this.index = index;
    this.column = column;
    field = new FieldReader(column.field(), workspace);
    raw = Vector.of(column.field().rawType());
    text = column.newText();
  }

  BoundColumn column() {
    return column;
  }

  FieldReader field() {
    return field;
  }

  void read(long batchStart, Selection rows, Vector out, ReadObserver observer) throws IOException {
    if (column.isDirect()) {
      field.read(batchStart, rows, out);
      return;
    }
    raw.reset();
    raw.reserve(rows.row(rows.size() - 1) + 1);
    field.read(batchStart, rows, raw);
    try {
      convert(rows, out, observer);
    } catch (UndecodableVariant e) {
      throw e.inColumn(column.column().name());
    }
  }

  /** Returns, as JSON, a stored value that the last read reported as bad. */
  String storedJson(int row) {
    return text.jsonOf(raw, row);
  }

  private void convert(Selection rows, Vector out, ReadObserver observer) {
    Conversion.Converter converter = column.conversion().converter();
    boolean nullsAreBad = column.treatment() == BoundColumn.Treatment.BAD_ROWS;
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      boolean isNull = raw.isNullAt(row);
      if (isNull || !converter.apply(raw, row, out, row)) {
        out.setNull(row);
        if (!isNull || nullsAreBad) {
          observer.badValue(row, index, text.of(raw, row), column.conversion().expected());
        }
      }
    }
  }
}
