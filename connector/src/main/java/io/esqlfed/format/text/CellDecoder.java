package io.esqlfed.format.text;

import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.time.DateFormat;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** Decodes cells into values of one type, for a column or for a part of a nested one. */
public abstract class CellDecoder {
  /** Receives each value that does not fit its type, with its row in the batch. */
  public interface BadValueListener {
    void report(int row, String value, String expected);
  }

  private final BadValueListener badValues;
  private int[] uncommonRows = new int[0];

  protected CellDecoder(BadValueListener badValues) {
    this.badValues = badValues;
  }

  /** Returns whether values of that type in the column are plain text that needs no check. */
  public static boolean takesAnyText(DataType type, Column column) {
    return (type instanceof StringType || type instanceof BinaryType)
        && column.constraint() == Column.Constraint.NONE;
  }

  /** Returns the decoder for a scalar type, which is the column's or is nested in it. */
  public static CellDecoder scalar(
      DataType type,
      Column column,
      @Nullable DateFormat datetimeFormat,
      ValueFormat valueFormat,
      NullWords nullWords,
      BadValueListener badValues) {
    if (takesAnyText(type, column)) {
      return new StringDecoder(column.isDeclared() || !type.equals(column.type()), badValues);
    }
    boolean isNumberOrBoolean = type instanceof NumericType || type instanceof BooleanType;
    ValueParser parser = ValueParser.of(type, column, datetimeFormat, valueFormat);
    boolean isPlain = valueFormat == ValueFormat.STANDARD;
    if (isPlain && (type instanceof LongType || type instanceof IntegerType)) {
      return new LongDecoder(
          parser, type instanceof IntegerType, column.isDeclared(), nullWords, badValues);
    } else if (isPlain && type instanceof DoubleType) {
      return new DoubleDecoder(parser, column.isDeclared(), nullWords, badValues);
    } else if (isPlain && type instanceof BooleanType) {
      return new BooleanCellDecoder(parser, column.isDeclared(), nullWords, badValues);
    } else if (parser.readsCommonTimes()) {
      return new TimeDecoder(parser, type, column, nullWords, badValues);
    }
    return new ParsingDecoder(
        parser, column.isDeclared(), !isNumberOrBoolean, nullWords, badValues);
  }

  /** Decodes a non-null cell. For a bad value it reports it, sets null and returns false. */
  protected abstract boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row);

  /** Decodes any cell into {@code out[index]}, and returns false when it does not fit. */
  public final boolean decode(byte[] bytes, long cell, Vector out, int index, int row) {
    if (Cell.isNull(cell)) {
      out.setNull(index);
      return true;
    }
    return decodeValue(bytes, cell, out, index, row);
  }

  /** Decodes the selected rows of the slot at that base. */
  public final void decodeColumn(byte[] bytes, long[] cells, int base, Selection rows, Vector out) {
    if (uncommonRows.length < rows.size()) {
      uncommonRows = new int[rows.size()];
    }
    int count = decodeCommon(bytes, cells, base, rows, out, uncommonRows);
    for (int i = 0; i < count; i++) {
      int row = uncommonRows[i];
      decode(bytes, cells[base + row], out, row, row);
    }
  }

  /**
   * Decodes the selected rows that need no call, in a loop that therefore compiles well. It lists
   * the others, nulls included, and returns their number.
   */
  protected int decodeCommon(
      byte[] bytes, long[] cells, int base, Selection rows, Vector out, int[] others) {
    for (int i = 0; i < rows.size(); i++) {
      others[i] = rows.row(i);
    }
    return rows.size();
  }

  /** Reports a cell that does not fit, nulls it, and returns false. */
  protected final boolean badValue(
      byte[] bytes, long cell, String expected, Vector out, int index, int row) {
    out.setNull(index);
    badValues.report(row, Cell.text(bytes, cell), expected);
    return false;
  }
}
