package io.esqlfed.format.infer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import io.esqlfed.format.value.Ascii;
import io.esqlfed.format.value.CommonNumbers;
import io.esqlfed.format.value.DecimalWidth;
import io.esqlfed.format.value.IpParser;
import io.esqlfed.format.value.UnprovedParser;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Moment;
import io.esqlfed.schema.MomentParser;
import io.esqlfed.schema.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/**
 * The readings that a file's settings allow, each with the very parser that would read it. An
 * instance serves one thread.
 */
public final class Readings {
  /** Words that a double parser takes, but that prove no column to hold numbers. */
  private static final List<byte[]> ORDINARY_WORDS =
      List.of("INF".getBytes(US_ASCII), "Nan".getBytes(US_ASCII));

  private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";

  private static final Pattern DATE_LIKE =
      Pattern.compile(
          String.join(
                  "|",
                  "(\\d{4}([-/])\\d\\d?\\2\\d\\d?",
                  "\\d\\d?([-/.])\\d\\d?\\3\\d\\d(\\d\\d)?",
                  "\\d\\d?[-/ ]" + MONTH + "[-/ ]\\d\\d(\\d\\d)?",
                  MONTH + " \\d\\d?,? \\d{4})")
              + ",?([ T:]\\d.*)?");

  /** One reading's test of a value: the signs that the value shows, or {@link #REFUSED}. */
  private interface Trial {
    int signs(byte[] bytes, int start, int end);
  }

  private static final int REFUSED = -1;

  private final Trial[] trials = new Trial[Reading.values().length];
  private final char delimiter;
  private final int allowed;
  private final NullWords nullWords;
  private final LongFunction<String> describer;

  // What the value that was taken last showed.
  int signs;
  int wholeDigits;
  int scale;

  private Readings(
      char delimiter,
      int allowed,
      @Nullable String datetimeFormat,
      NullWords nullWords,
      LongFunction<String> describer) {
    this.delimiter = delimiter;
    this.allowed = allowed | Reading.BOOLEAN.bit() | Reading.TIME.bit() | Evidence.LIKE_DATES;
    this.nullWords = nullWords;
    this.describer = describer;
    Arrays.setAll(trials, i -> trial(Reading.first(1 << i), datetimeFormat));
  }

  /** The describer gives a cell's value and place in words, while that cell is being added. */
  public static Readings ofJson(@Nullable String datetimeFormat, LongFunction<String> describer) {
    return new Readings(
        Spelling.ANY_DELIMITER,
        Reading.PLAIN_NUMBERS,
        datetimeFormat,
        NullWords.ONLY_NULL,
        describer);
  }

  public static Readings ofCsv(
      char delimiter,
      @Nullable Character decimalSeparator,
      @Nullable String datetimeFormat,
      NullWords nullWords,
      LongFunction<String> describer) {
    int numbers = Reading.NUMBERS | Evidence.LIKE_NUMBERS;
    if (decimalSeparator != null) {
      numbers = decimalSeparator == ',' ? Reading.COMMA_NUMBERS : Reading.POINT_NUMBERS;
    }
    int times = datetimeFormat == null ? Reading.REGIONAL_TIMES : 0;
    return new Readings(delimiter, numbers | times, datetimeFormat, nullWords, describer);
  }

  char delimiter() {
    return delimiter;
  }

  NullWords nullWords() {
    return nullWords;
  }

  /** The readings and likenesses that are open before any value. */
  int allowed() {
    return allowed;
  }

  String describe(long cell) {
    return describer.apply(cell);
  }

  /** Those of the readings and likenesses that take a value. */
  int take(int candidates, byte[] bytes, long cell) {
    int start = Cell.start(cell);
    int end = Cell.end(cell);
    signs = 0;
    wholeDigits = 0;
    scale = 0;
    int taken =
        candidates
            & (Cell.kind(cell) == Cell.JSON_STRING ? Reading.TIMES | Evidence.LIKE_DATES : ~0);
    int untried = taken & ~Evidence.LIKENESS;
    while (untried != 0) {
      int bit = Integer.lowestOneBit(untried);
      untried ^= bit;
      int shown = trials[Integer.numberOfTrailingZeros(bit)].signs(bytes, start, end);
      if (shown == REFUSED) {
        taken ^= bit;
      } else {
        signs |= shown;
        untried &= ~impliedBy(bit, end - start);
      }
    }
    if ((taken & Evidence.LIKE_NUMBERS) != 0 && (taken & Reading.WHOLE.bit()) == 0) {
      taken = afterMarks(taken, bytes, start, end);
    }
    if ((taken & Evidence.LIKE_DATES) != 0
        && (taken & Reading.TIMES) == 0
        && !DATE_LIKE.matcher(Cell.text(bytes, cell)).matches()) {
      taken ^= Evidence.LIKE_DATES;
    }
    return taken;
  }

  /** Notes a value's marks, and returns the readings and likenesses that they leave open. */
  private int afterMarks(int taken, byte[] bytes, int start, int end) {
    boolean isNumber = (taken & Reading.NUMBERS) != 0;
    int marks = marks(bytes, start, end, isNumber);
    if (marks == REFUSED) {
      return isNumber ? taken : taken & ~Evidence.LIKE_NUMBERS;
    }
    signs |= marks;
    if (marks != Evidence.HAS_POINT || (taken & Reading.COMMA_NUMBERS) == 0) {
      return taken;
    }
    signs |= UnprovedParser.hasDoubtfulPoint(bytes, start, end) ? Evidence.HAS_DOUBTFUL_POINT : 0;
    // An address such as 10.100.200.123 would pass for a number grouped by points.
    return IpParser.isV4(bytes, start, end) ? taken & ~Reading.COMMA_NUMBERS : taken;
  }

  /** The readings that are sure to take a value that this one took, and so need not be tried. */
  private static int impliedBy(int reading, int length) {
    if (reading == Reading.WHOLE.bit() && length <= CommonNumbers.KEPT_DIGITS) {
      return Reading.NUMBERS;
    }
    if (reading == Reading.DOUBLE.bit()) {
      return Reading.POINT_DOUBLE.bit();
    }
    return reading == Reading.DECIMAL.bit() ? Reading.POINT_DECIMAL.bit() : 0;
  }

  /** Which marks a value holds, or {@link #REFUSED} when it holds more than a number could. */
  private static int marks(byte[] bytes, int start, int end, boolean isNumber) {
    int marks = 0;
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      if (b == '.' || b == ',') {
        marks |= b == '.' ? Evidence.HAS_POINT : Evidence.HAS_COMMA;
      } else if ((b == ' ' || b < 0) && isNumber) {
        marks |= Evidence.HAS_SPACE;
      } else if (!Ascii.isDigit(b) && b != '-' && b != '+') {
        return REFUSED;
      }
    }
    return Integer.bitCount(marks) > 1 ? marks | Evidence.HAS_GROUPS_AND_FRACTION : marks;
  }

  private Trial trial(Reading reading, @Nullable String datetimeFormat) {
    if (reading.isTime()) {
      return timeTrial(
          ValueParser.moments(reading == Reading.TIME ? datetimeFormat : null, reading.spelling));
    } else if (reading.type instanceof DecimalType) {
      return decimalTrial(new DecimalWidth(reading.spelling));
    }
    var column =
        new Column(
            "", "", reading.type, Column.Origin.INFERRED, Column.Constraint.NONE, null, Map.of());
    ValueParser parser = ValueParser.of(column, null, reading.spelling);
    Vector scratch = Vector.of(reading.type);
    scratch.reserve(1);
    boolean isWhole = reading.type instanceof LongType;
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, scratch, 0)) {
        return REFUSED;
      }
      // A short whole number is not tried as a decimal, and has at most this many digits.
      wholeDigits = Math.max(wholeDigits, isWhole ? end - start : 0);
      return isOrdinaryWord(bytes, start, end) ? 0 : Evidence.HAS_SURE_NUMBER;
    };
  }

  private static boolean isOrdinaryWord(byte[] bytes, int start, int end) {
    return end - start == "INF".length()
        && bytes[start] > '9'
        && ORDINARY_WORDS.stream()
            .anyMatch(word -> Arrays.equals(bytes, start, end, word, 0, word.length));
  }

  private Trial decimalTrial(DecimalWidth width) {
    return (bytes, start, end) -> {
      if (!width.measure(bytes, start, end)) {
        return REFUSED;
      }
      wholeDigits = Math.max(wholeDigits, width.wholeDigits());
      scale = Math.max(scale, width.scale());
      boolean isLong =
          width.scale() > 0 && width.wholeDigits() + width.scale() > CommonNumbers.KEPT_DIGITS;
      return Evidence.HAS_SURE_NUMBER | (isLong ? Evidence.HAS_LONG_FRACTION : 0);
    };
  }

  private static Trial timeTrial(MomentParser parser) {
    var moment = new Moment();
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, moment)) {
        return REFUSED;
      }
      return (moment.kind() == Moment.Kind.DATE ? 0 : Evidence.HAS_TIME)
          | (moment.kind() == Moment.Kind.ZONED_TIME ? Evidence.HAS_ZONE : 0)
          | (moment.wasCut() ? Evidence.HAS_NANOS : 0);
    };
  }
}
