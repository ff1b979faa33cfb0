package io.esqlfed.format.value;

import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Moment;
import io.esqlfed.schema.MomentParser;
import io.esqlfed.schema.Spelling;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps: reads a moment, and takes it where the column's type loses nothing. */
final class TimeParser extends ValueParser {
  /** Nanoseconds since 1970 fill a long in the year 2262. */
  private static final long LAST_NANO_MICROS = Long.MAX_VALUE / 1000;

  private final Moment moment = new Moment();
  private final MomentParser moments;
  private final @Nullable BareEpoch otherwise;
  private final @Nullable LocalTimes localTimes;
  private final boolean isDate;
  private final boolean cuts;
  private final boolean nanoRange;
  private final Moment.Kind widestKind;
  private final String written;

  TimeParser(DataType type, Column column, @Nullable String format, Spelling spelling) {
    boolean zoned = type instanceof TimestampType;
    moments = moments(format, spelling);
    isDate = type instanceof DateType;
    cuts = zoned && column.isDeclared();
    nanoRange = column.constraint() == Column.Constraint.DATE_NANOS;
    otherwise = cuts && format == null ? BareEpoch.of(column) : null;
    localTimes = zoned ? new LocalTimes(column.zone().id()) : null;
    if (zoned || (column.isDeclared() && format != null)) {
      widestKind = Moment.Kind.ZONED_TIME;
    } else {
      widestKind = isDate && !column.isDeclared() ? Moment.Kind.DATE : Moment.Kind.LOCAL_TIME;
    }
    written = format != null ? "as " + format : describe(spelling);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (!moments.parse(bytes, start, end, moment)
        && (otherwise == null || !otherwise.parse(bytes, start, end, moment))) {
      return false;
    }
    long micros =
        localTimes == null || moment.kind() == Moment.Kind.ZONED_TIME
            ? moment.micros()
            : localTimes.toInstant(moment.micros());
    ((LongVector) out).set(row, isDate ? micros / Moment.MICROS_PER_DAY : micros);
    return moment.kind().compareTo(widestKind) <= 0
        && (cuts || !moment.wasCut())
        && (!isDate || micros % Moment.MICROS_PER_DAY == 0)
        && (!nanoRange || (micros >= 0 && micros <= LAST_NANO_MICROS));
  }

  @Override
  public String expected() {
    if (isDate) {
      return "a date with no time, written " + written;
    }
    return "a time"
        + (nanoRange ? " from 1970 to 2262" : "")
        + (widestKind == Moment.Kind.ZONED_TIME ? "" : " with no zone")
        + (cuts ? "" : " that is exact in microseconds")
        + ", written "
        + written
        + (otherwise == null ? "" : " " + otherwise.description());
  }

  private static String describe(Spelling spelling) {
    return switch (spelling) {
      case YEAR_FIRST -> "like 2026/12/31";
      case DOTTED -> "like 31.12.2026";
      case DAY_FIRST -> "like 31/12/2026";
      case MONTH_FIRST -> "like 12/31/2026";
      default -> "in ISO 8601";
    };
  }
}
