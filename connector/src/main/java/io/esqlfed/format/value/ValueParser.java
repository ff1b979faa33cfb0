package io.esqlfed.format.value;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.DateFormat;
import io.esqlfed.schema.MomentParser;
import io.esqlfed.schema.Spelling;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** Reads unpadded text as one scalar type. An instance serves one thread. */
public abstract class ValueParser {
  ValueParser() {}

  /** Sets the row and returns true, or returns false when the text is not of this type. */
  public abstract boolean parse(byte[] bytes, int start, int end, Vector out, int row);

  /** What it takes, in words that follow "expected". */
  public abstract String expected();

  /** The parser for a column of a scalar type. */
  public static ValueParser of(Column column, @Nullable String datetimeFormat, Spelling spelling) {
    return of(column.type(), column, datetimeFormat, spelling);
  }

  /** The parser for the values of a scalar type at or inside a column. */
  public static ValueParser of(
      DataType type, Column column, @Nullable String datetimeFormat, Spelling spelling) {
    if (type instanceof StringType || type instanceof BinaryType) {
      return column.constraint() == Column.Constraint.IP ? new IpParser() : new TextParser();
    } else if (type instanceof BooleanType) {
      return new BooleanParser();
    } else if (type instanceof DateType
        || type instanceof TimestampType
        || type instanceof TimestampNTZType) {
      String format = column.format() != null ? column.format() : datetimeFormat;
      return new TimeParser(type, column, format, spelling);
    }
    return SeparatorParser.around(numberParser(type, column), spelling, column.isDeclared());
  }

  /** The dates and times of one spelling; a format replaces them all. */
  public static MomentParser moments(@Nullable String format, Spelling spelling) {
    if (format != null) {
      return DateFormat.parse(format);
    }
    return switch (spelling) {
      case YEAR_FIRST, DOTTED, DAY_FIRST, MONTH_FIRST -> new RegionalMoments(spelling);
      default -> new IsoMoments();
    };
  }

  private static ValueParser numberParser(DataType type, Column column) {
    if (type instanceof DoubleType) {
      return new DoubleParser(column.isDeclared());
    } else if (type instanceof FloatType) {
      return new FloatParser();
    } else if (type instanceof DecimalType decimal) {
      return new DecimalParser(
          decimal, column.isDeclared(), column.constraint() == Column.Constraint.UNSIGNED_LONG);
    } else if (type instanceof YearMonthIntervalType || type instanceof DayTimeIntervalType) {
      throw new EsqlfedException(
          ("Column %s cannot be read from text as the type %s. Declare it as string, and cast it"
                  + " in the query.")
              .formatted(column.name(), type.catalogString()));
    }
    return new WholeParser(type.defaultSize() * Byte.SIZE, column.isDeclared());
  }
}
