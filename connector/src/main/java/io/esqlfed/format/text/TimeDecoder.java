package io.esqlfed.format.text;

import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.time.CommonTimes;
import io.esqlfed.time.LocalTimes;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Decodes dates and timestamps in ISO 8601, most of which are {@link CommonTimes common}. */
final class TimeDecoder extends ParsingDecoder {
  private final boolean isDate;

  /** This is null unless the column holds instants. */
  private final @Nullable LocalTimes localTimes;

  TimeDecoder(
      ValueParser parser,
      DataType type,
      Column column,
      NullWords nullWords,
      BadValueListener badValues) {
    super(parser, column.isDeclared(), true, nullWords, badValues);
    isDate = type instanceof DateType;
    localTimes = type instanceof TimestampType ? new LocalTimes(column.zone().id()) : null;
  }

  @Override
  protected int decodeCommon(
      byte[] bytes, long[] cells, int base, Selection rows, Vector out, int[] others) {
    var times = (LongVector) out;
    long[] values = times.values();
    int count = 0;
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.row(i);
      long cell = cells[base + row];
      long value = parse(bytes, Cell.start(cell), Cell.end(cell), times);
      values[row] = value;
      others[count] = row;
      count += value == CommonTimes.UNCOMMON ? 1 : 0;
    }
    return count;
  }

  private long parse(byte[] bytes, int start, int end, LongVector times) {
    if (isDate) {
      return CommonTimes.parseDate(bytes, start, end);
    } else if (localTimes == null) {
      return CommonTimes.parseLocalTime(bytes, start, end);
    }
    boolean isUtc = end > start && bytes[end - 1] == 'Z';
    long local = CommonTimes.parseLocalTime(bytes, start, isUtc ? end - 1 : end);
    if (isUtc || local == CommonTimes.UNCOMMON) {
      return local;
    }
    times.noteLocalTime();
    return localTimes.toInstant(local);
  }
}
