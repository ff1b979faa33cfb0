package io.esqlfed.format.parquet.convert;

import static io.esqlfed.format.parquet.convert.Conversion.longAt;
import static io.esqlfed.format.parquet.convert.Conversion.set;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.format.parquet.convert.Conversion.Risk;
import io.esqlfed.format.parquet.footer.LeafType;
import io.esqlfed.format.vector.BytesVector;
import java.math.BigInteger;

/**
 * Converts TIME so that the result does not depend on the file's unit. The text is {@code HH:mm:ss}
 * plus the fraction digits that it needs, so texts compare exactly as their times do.
 */
final class TimesOfDay {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** The end of the day is valid, because DuckDB and PostgreSQL allow 24:00:00. */
  private static final long MAX_NANOS = 86_400 * NANOS_PER_SECOND;

  private static final int MAX_LENGTH = "00:00:00.123456789".length();
  private static final String IN_A_DAY = "a time of day from 00:00:00 to 24:00:00";

  private TimesOfDay() {}

  static Conversion toText(LeafType leaf) {
    long unit = nanosPerUnit(leaf.scale());
    long max = MAX_NANOS / unit;
    byte[] text = new byte[MAX_LENGTH];
    return new Conversion(
        (in, from, out, to) -> {
          long value = longAt(in, from);
          if (value < 0 || value > max) {
            return false;
          }
          ((BytesVector) out).copy(to, text, 0, write(value * unit, text));
          return true;
        },
        Risk.RANGE,
        true,
        IN_A_DAY);
  }

  /** Converts to microseconds since midnight. */
  static Conversion toMicros(LeafType leaf) {
    long unit = nanosPerUnit(leaf.scale());
    long max = MAX_NANOS / unit;
    return new Conversion(
        (in, from, out, to) -> {
          long value = longAt(in, from);
          long nanos = value * unit;
          return value >= 0 && value <= max && nanos % 1000 == 0 && set(out, to, nanos / 1000);
        },
        unit == 1 ? Risk.ANY : Risk.RANGE,
        true,
        unit == 1
            ? IN_A_DAY + " in whole microseconds (declare keyword to keep the nanoseconds)"
            : IN_A_DAY);
  }

  static boolean isInADay(long micros) {
    return micros >= 0 && micros <= MAX_NANOS / 1000;
  }

  /** Formats a time, which must pass {@link #isInADay}. */
  static String text(long micros) {
    byte[] text = new byte[MAX_LENGTH];
    return new String(text, 0, write(micros * 1000, text), US_ASCII);
  }

  /** Returns the nanoseconds in one unit of a count of seconds with that many fraction digits. */
  static long nanosPerUnit(int scale) {
    return BigInteger.TEN.pow(9 - scale).longValueExact();
  }

  /** Returns the length of the text. */
  private static int write(long nanos, byte[] text) {
    int seconds = (int) (nanos / NANOS_PER_SECOND);
    writeTwoDigits(seconds / 3600, text, 0);
    text[2] = ':';
    writeTwoDigits(seconds / 60 % 60, text, 3);
    text[5] = ':';
    writeTwoDigits(seconds % 60, text, 6);
    text[8] = '.';
    int length = 9;
    for (long rest = nanos % NANOS_PER_SECOND; rest != 0; rest = rest * 10 % NANOS_PER_SECOND) {
      text[length++] = (byte) ('0' + rest * 10 / NANOS_PER_SECOND);
    }
    return length == 9 ? 8 : length;
  }

  private static void writeTwoDigits(int value, byte[] text, int at) {
    text[at] = (byte) ('0' + value / 10);
    text[at + 1] = (byte) ('0' + value % 10);
  }
}
