package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.parquet.convert.Conversion.longAt;
import static io.esqlfed.format.parquet.convert.Conversion.set;
import static io.esqlfed.format.parquet.convert.Conversion.setProduct;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.schema.Widening;
import io.esqlfed.time.EpochUnits;
import io.esqlfed.time.LocalTimes;
import io.esqlfed.time.ParsedTimestamp;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Converts one scalar Spark type to another. Common pairs use arithmetic. The rest go through the
 * parsers of the text formats, so that a declared type accepts the same values in every format.
 */
final class Casts {
  static final Conversion MILLIS_TO_MICROS = multiplying(1000, "a time that Spark can hold");

  /** This is the last microsecond, in 2262, whose nanoseconds fit 64 bits. */
  private static final long LAST_NANO_DATE = Long.MAX_VALUE / 1000;

  private Casts() {}

  /** Converts between types that {@link TypeFit} allows, except to plain text. */
  static Conversion of(DataType from, DataType to, Column column) {
    TypeKind source = TypeKind.of(from);
    TypeKind target = TypeKind.of(to);
    boolean isEpoch =
        source == TypeKind.INTEGER && to instanceof TimestampType && column.format() == null;
    if (source == TypeKind.NULL || (target == TypeKind.BINARY && source.isBytes())) {
      return Conversion.IDENTITY;
    } else if (source.isBytes()) {
      return parsingText(to, column);
    } else if (target.isTime() && (source.isTime() || isEpoch)) {
      Conversion time =
          isEpoch
              ? fromEpoch(column.epochUnits())
              : betweenTimes(source, target).then(to, toInstant(from, to, column));
      return column.constraint() == Column.Constraint.DATE_NANOS
          ? time.then(to, within(0, LAST_NANO_DATE, "a time from 1970 to 2262"))
          : time;
    } else if (source.isTime()) {
      return Conversion.refusing("a number, or a timestamp in nanoseconds");
    } else if (column.constraint() == Column.Constraint.UNSIGNED_LONG || target.isTime()) {
      return parsingNumbers(from, to, column);
    }
    return betweenNumbers(from, to, column);
  }

  private static Conversion fromEpoch(EpochUnits epoch) {
    return new Conversion(
        (in, from, out, to) -> {
          int unit = epoch.microsPerUnit(longAt(in, from));
          return unit != EpochUnits.REFUSED && set(out, to, longAt(in, from) * unit);
        },
        Risk.ANY,
        epoch == EpochUnits.MILLIS,
        "a time, written as a timestamp " + epoch.description());
  }

  /** Interprets a date or a local time in the column's time zone. */
  private static Conversion toInstant(DataType from, DataType to, Column column) {
    ZoneRules rules = column.zone().id().getRules();
    boolean staysInUtc = from instanceof TimestampNTZType && !column.zone().coversParquet();
    if (!(to instanceof TimestampType)
        || from instanceof TimestampType
        || staysInUtc
        || rules.equals(ZoneOffset.UTC.getRules())) {
      return Conversion.IDENTITY;
    }
    var times = new LocalTimes(column.zone().id());
    // A time in a daylight saving gap moves past later times, which breaks the order.
    return new Conversion(
        (in, row, out, at) -> set(out, at, times.toInstant(longAt(in, row))),
        Risk.NONE,
        rules.isFixedOffset() || from instanceof DateType,
        "");
  }

  private static Conversion betweenTimes(TypeKind source, TypeKind target) {
    if (source == target) {
      return Conversion.IDENTITY;
    } else if (source == TypeKind.DATE) {
      return multiplying(ParsedTimestamp.MICROS_PER_DAY, "a date that a timestamp can hold");
    }
    return new Conversion(
        (in, from, out, to) ->
            longAt(in, from) % ParsedTimestamp.MICROS_PER_DAY == 0
                && set(out, to, longAt(in, from) / ParsedTimestamp.MICROS_PER_DAY),
        Risk.ANY,
        true,
        "a date, with no time of day");
  }

  private static Conversion betweenNumbers(DataType from, DataType to, Column column) {
    TypeKind source = TypeKind.of(from);
    boolean widens = Widening.widen(from, to).equals(to);
    if (from.equals(to) || (widens && source == TypeKind.of(to) && source != TypeKind.DECIMAL)) {
      return Conversion.IDENTITY;
    } else if (source == TypeKind.INTEGER && TypeKind.of(to) == TypeKind.INTEGER) {
      long max = (1L << (to.defaultSize() * Byte.SIZE - 1)) - 1;
      return within(-max - 1, max, "a whole number from " + (-max - 1) + " to " + max);
    } else if (source == TypeKind.INTEGER && to instanceof DoubleType) {
      return toDouble(from instanceof LongType && !column.isDeclared());
    } else if (widens
        && to instanceof DecimalType decimal
        && decimal.precision() <= LongVector.MAX_DIGITS) {
      int digits = decimal.scale() - (from instanceof DecimalType narrow ? narrow.scale() : 0);
      long factor = BigInteger.TEN.pow(digits).longValueExact();
      return factor == 1
          ? Conversion.IDENTITY
          : Conversion.safe((in, row, out, at) -> set(out, at, longAt(in, row) * factor));
    }
    Conversion parsing = parsingNumbers(from, to, column);
    return widens ? Conversion.safe(parsing.converter()) : parsing;
  }

  private static Conversion toDouble(boolean mustBeExact) {
    return new Conversion(
        (in, from, out, to) -> {
          long value = longAt(in, from);
          double real = (double) value;
          // The largest long rounds up to 2^63, which converts back to it all the same.
          return (!mustBeExact || ((long) real == value && value != Long.MAX_VALUE))
              && set(out, to, real);
        },
        mustBeExact ? Risk.ANY : Risk.NONE,
        true,
        "a number that a double holds exactly");
  }

  static Conversion multiplying(long factor, String expected) {
    return new Conversion(
        (in, from, out, to) -> setProduct(out, to, longAt(in, from), factor),
        Risk.RANGE,
        true,
        expected);
  }

  private static Conversion within(long min, long max, String expected) {
    return new Conversion(
        (in, from, out, to) -> {
          long value = longAt(in, from);
          return value >= min && value <= max && set(out, to, value);
        },
        Risk.RANGE,
        true,
        expected);
  }

  private static Conversion parsingText(DataType type, Column column) {
    ValueParser parser = ValueParser.of(type, column, null, column.valueFormat());
    return new Conversion(
        (in, from, out, to) -> {
          var text = (BytesVector) in;
          int start = text.start(from);
          return parser.parse(text.array(from), start, start + text.length(from), out, to);
        },
        Risk.ANY,
        false,
        parser.expected());
  }

  private static Conversion parsingNumbers(DataType source, DataType type, Column column) {
    ValueParser parser = ValueParser.of(type, column, null, ValueFormat.STANDARD);
    boolean isEpoch =
        column.format() == null
            ? column.epochUnits() == EpochUnits.MILLIS
            : column.format().matches("epoch_(second|millis)");
    return new Conversion(
        (in, from, out, to) -> {
          byte[] text = plainNumber(source, in, from).getBytes(US_ASCII);
          return parser.parse(text, 0, text.length, out, to);
        },
        Risk.ANY,
        TypeKind.of(type).isNumber() || (isEpoch && type instanceof TimestampType),
        parser.expected());
  }

  /** An integral float keeps all its digits. Any other gets the fewest that identify it. */
  private static String plainNumber(DataType type, Vector in, int row) {
    if (TypeKind.of(type) != TypeKind.FLOATING || !Double.isFinite(in.getDouble(row))) {
      return ValueText.ofScalar(type, in, row);
    }
    double value = in.getDouble(row);
    return (value == Math.rint(value)
            ? new BigDecimal(value)
            : new BigDecimal(ValueText.ofScalar(type, in, row)))
        .toPlainString();
  }
}
