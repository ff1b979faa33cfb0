package io.esqlfed.format.value;

import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.time.DateFormat;
import io.esqlfed.time.EpochUnits;
import io.esqlfed.time.IsoTimestamps;
import io.esqlfed.time.LocalTimes;
import io.esqlfed.time.ParsedTimestamp;
import io.esqlfed.time.TimestampParser;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Parses dates and timestamps, and accepts those that the column's type holds without loss. */
final class TimeParser extends ValueParser {
  /** Nanoseconds since 1970 fill a long in the year 2262. */
  private static final long LAST_NANO_MICROS = Long.MAX_VALUE / 1000;

  private final ParsedTimestamp timestamp = new ParsedTimestamp();
  private final TimestampParser parser;
  private final @Nullable EpochUnits epochFallback;
  private final @Nullable LocalTimes localTimes;
  private final boolean isDate;
  private final boolean truncates;
  private final boolean nanoRange;
  private final ParsedTimestamp.Precision widestKind;
  private final String written;

  TimeParser(DataType type, Column column, @Nullable DateFormat format, ValueFormat valueFormat) {
    boolean zoned = type instanceof TimestampType;
    parser = timestamps(format, valueFormat);
    isDate = type instanceof DateType;
    truncates = zoned && column.isDeclared();
    nanoRange = column.constraint() == Column.Constraint.DATE_NANOS;
    epochFallback = truncates && format == null ? column.epochUnits() : null;
    localTimes = zoned ? new LocalTimes(column.zone().id()) : null;
    if (zoned || (column.isDeclared() && format != null)) {
      widestKind = ParsedTimestamp.Precision.ZONED_TIME;
    } else {
      widestKind =
          isDate && !column.isDeclared()
              ? ParsedTimestamp.Precision.DATE
              : ParsedTimestamp.Precision.LOCAL_TIME;
    }
    written = format != null ? "as " + format : describe(valueFormat);
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end, Vector out, int row) {
    if (!parser.parse(bytes, start, end, timestamp)
        && (epochFallback == null || !epochFallback.parse(bytes, start, end, timestamp))) {
      return false;
    }
    long micros = timestamp.micros();
    if (localTimes != null && timestamp.precision() != ParsedTimestamp.Precision.ZONED_TIME) {
      micros = localTimes.toInstant(micros);
      ((LongVector) out).noteLocalTime();
    }
    ((LongVector) out).set(row, isDate ? micros / ParsedTimestamp.MICROS_PER_DAY : micros);
    return timestamp.precision().compareTo(widestKind) <= 0
        && (truncates || !timestamp.wasTruncated())
        && (!isDate || micros % ParsedTimestamp.MICROS_PER_DAY == 0)
        && (!nanoRange || (micros >= 0 && micros <= LAST_NANO_MICROS));
  }

  @Override
  public boolean readsCommonTimes() {
    return parser instanceof IsoTimestamps && !nanoRange;
  }

  @Override
  public String expected() {
    if (isDate) {
      return "a date with no time, written " + written;
    }
    return "a time"
        + (nanoRange ? " from 1970 to 2262" : "")
        + (widestKind == ParsedTimestamp.Precision.ZONED_TIME ? "" : " with no zone")
        + (truncates ? "" : " that is exact in microseconds")
        + ", written "
        + written
        + (epochFallback == null ? "" : " " + epochFallback.description());
  }

  private static String describe(ValueFormat valueFormat) {
    return valueFormat.datePattern == null
        ? "in ISO 8601"
        : "like "
            + LocalDate.of(2026, 12, 31)
                .format(DateTimeFormatter.ofPattern(valueFormat.datePattern, Locale.ROOT));
  }
}
