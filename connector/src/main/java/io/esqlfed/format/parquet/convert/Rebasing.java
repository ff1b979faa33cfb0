package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.parquet.convert.Conversion.longAt;
import static io.esqlfed.format.parquet.convert.Conversion.set;

import io.esqlfed.dataset.RebaseMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.parquet.footer.LeafType.Meaning;
import io.esqlfed.format.parquet.footer.Writer;
import org.apache.spark.sql.types.DateType;

/** Converts the days or microseconds of a file's calendar to those of Spark's. */
public final class Rebasing {
  private Rebasing() {}

  /** The conversion keeps the order only from {@link #leastOrdered} on. */
  static Conversion of(LeafType leaf, Writer writer) {
    return switch (leaf.rebase()) {
      case CORRECTED -> Conversion.IDENTITY;
      case LEGACY -> fromJulian(leaf, writer);
      case EXCEPTION -> rejectingAncient(leaf);
    };
  }

  /**
   * Returns the least stored integer that can serve as a bound. Older Julian timestamps can change
   * order, because the evening of a February 29 moves to after the morning of March 1.
   */
  public static long leastOrdered(LeafType leaf) {
    if (leaf.rebase() != RebaseMode.LEGACY || leaf.type() instanceof DateType) {
      return Long.MIN_VALUE;
    }
    return JulianCalendar.FIRST_AGREED_MICROS / (leaf.meaning() == Meaning.MILLIS ? 1000 : 1);
  }

  private static Conversion fromJulian(LeafType leaf, Writer writer) {
    if (leaf.type() instanceof DateType) {
      var calendar = new JulianCalendar("UTC");
      return Conversion.safe(
          (in, from, out, to) -> set(out, to, calendar.rebaseDays(longAt(in, from))));
    }
    var calendar = new JulianCalendar(writer.calendars().timeZone());
    return Conversion.safe(
        (in, from, out, to) -> set(out, to, calendar.rebaseMicros(longAt(in, from))));
  }

  private static Conversion rejectingAncient(LeafType leaf) {
    boolean isDate = leaf.type() instanceof DateType;
    long first = isDate ? JulianCalendar.FIRST_GREGORIAN_DAY : JulianCalendar.FIRST_AGREED_MICROS;
    var setting =
        leaf.meaning() == Meaning.INT96
            ? Settings.INT96_REBASE_MODE
            : Settings.DATETIME_REBASE_MODE;
    return new Conversion(
        (in, from, out, to) -> longAt(in, from) >= first && set(out, to, longAt(in, from)),
        Risk.RANGE,
        true,
        ("%1$s on, because the file does not name its calendar (set %2$s=legacy if Spark 2 or"
                + " Hive 2 wrote it, or %2$s=corrected to read it as it is stored)")
            .formatted(isDate ? "a date from 1582-10-15" : "a time from 1900", setting.key()));
  }
}
