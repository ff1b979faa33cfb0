package io.esqlfed.format.infer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.bytes.Ascii;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.NullWords;
import io.esqlfed.format.value.AmbiguousPointParser;
import io.esqlfed.format.value.CommonNumbers;
import io.esqlfed.format.value.DecimalWidth;
import io.esqlfed.format.value.IpParser;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.time.DateFormat;
import io.esqlfed.time.ParsedTimestamp;
import io.esqlfed.time.RegionalTimestamps;
import io.esqlfed.time.TimestampParser;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.jspecify.annotations.Nullable;

/**
 * The readings that a file's settings allow, each with the very parser that would read it. An
 * instance serves one thread.
 */
public final class CandidateTypes {
  /** Words that a double parser takes, but that prove no column to hold numbers. */
  private static final List<byte[]> ORDINARY_WORDS =
      List.of("INF".getBytes(US_ASCII), "Nan".getBytes(US_ASCII));

  /** One reading's test of a value: the signs that the value shows, or {@link #REFUSED}. */
  private interface Trial {
    int signs(byte[] bytes, int start, int end);
  }

  private static final int REFUSED = -1;

  private final Trial[] trials = new Trial[CandidateType.values().length];
  private final char delimiter;
  private final int allowed;
  private final NullWords nullWords;
  private final LongFunction<String> describer;

  // What the value that was taken last showed.
  int signs;
  int wholeDigits;
  int scale;

  private CandidateTypes(
      char delimiter,
      int allowed,
      @Nullable DateFormat datetimeFormat,
      NullWords nullWords,
      LongFunction<String> describer) {
    this.delimiter = delimiter;
    this.allowed =
        allowed | CandidateType.BOOLEAN.bit() | CandidateType.TIME.bit() | TypeEvidence.LIKE_DATES;
    this.nullWords = nullWords;
    this.describer = describer;
    Arrays.setAll(trials, i -> trial(CandidateType.first(1 << i), datetimeFormat));
  }

  /** The describer gives a cell's value and place in words, while that cell is being added. */
  public static CandidateTypes ofJson(
      @Nullable DateFormat datetimeFormat, LongFunction<String> describer) {
    return new CandidateTypes(
        ValueFormat.ANY_DELIMITER,
        CandidateType.PLAIN_NUMBERS,
        datetimeFormat,
        NullWords.ONLY_NULL,
        describer);
  }

  public static CandidateTypes ofCsv(
      char delimiter,
      @Nullable Character decimalSeparator,
      @Nullable DateFormat datetimeFormat,
      NullWords nullWords,
      LongFunction<String> describer) {
    int numbers = CandidateType.NUMBERS | TypeEvidence.LIKE_NUMBERS;
    if (decimalSeparator != null) {
      numbers = decimalSeparator == ',' ? CandidateType.COMMA_NUMBERS : CandidateType.POINT_NUMBERS;
    }
    int times = datetimeFormat == null ? CandidateType.REGIONAL_TIMES : 0;
    return new CandidateTypes(delimiter, numbers | times, datetimeFormat, nullWords, describer);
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
            & (Cell.kind(cell) == Cell.JSON_STRING
                ? CandidateType.TIMES | TypeEvidence.LIKE_DATES
                : ~0);
    int untried = taken & ~TypeEvidence.LIKENESS;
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
    if ((taken & TypeEvidence.LIKE_NUMBERS) != 0 && (taken & CandidateType.WHOLE.bit()) == 0) {
      taken = afterMarks(taken, bytes, start, end);
    }
    if ((taken & TypeEvidence.LIKE_DATES) != 0
        && (taken & CandidateType.TIMES) == 0
        && !RegionalTimestamps.LOOKS_LIKE_DATE.matcher(Cell.text(bytes, cell)).matches()) {
      taken ^= TypeEvidence.LIKE_DATES;
    }
    return taken;
  }

  /** Notes a value's marks, and returns the readings and likenesses that they leave open. */
  private int afterMarks(int taken, byte[] bytes, int start, int end) {
    boolean isNumber = (taken & CandidateType.NUMBERS) != 0;
    int marks = marks(bytes, start, end, isNumber);
    if (marks == REFUSED) {
      return isNumber ? taken : taken & ~TypeEvidence.LIKE_NUMBERS;
    }
    signs |= marks;
    if (marks != TypeEvidence.HAS_POINT || (taken & CandidateType.COMMA_NUMBERS) == 0) {
      return taken;
    }
    signs |=
        AmbiguousPointParser.hasDoubtfulPoint(bytes, start, end)
            ? TypeEvidence.HAS_DOUBTFUL_POINT
            : 0;
    // An address such as 10.100.200.123 would pass for a number grouped by points.
    return IpParser.isV4(bytes, start, end) ? taken & ~CandidateType.COMMA_NUMBERS : taken;
  }

  /** The readings that are sure to take a value that this one took, and so need not be tried. */
  private static int impliedBy(int candidate, int length) {
    if (candidate == CandidateType.WHOLE.bit() && length <= CommonNumbers.KEPT_DIGITS) {
      return CandidateType.NUMBERS;
    }
    if (candidate == CandidateType.DOUBLE.bit()) {
      return CandidateType.POINT_DOUBLE.bit();
    }
    return candidate == CandidateType.DECIMAL.bit() ? CandidateType.POINT_DECIMAL.bit() : 0;
  }

  /** Which marks a value holds, or {@link #REFUSED} when it holds more than a number could. */
  private static int marks(byte[] bytes, int start, int end, boolean isNumber) {
    int marks = 0;
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      if (b == '.' || b == ',') {
        marks |= b == '.' ? TypeEvidence.HAS_POINT : TypeEvidence.HAS_COMMA;
      } else if ((b == ' ' || b < 0) && isNumber) {
        marks |= TypeEvidence.HAS_SPACE;
      } else if (!Ascii.isDigit(b) && b != '-' && b != '+') {
        return REFUSED;
      }
    }
    return Integer.bitCount(marks) > 1 ? marks | TypeEvidence.HAS_GROUPS_AND_FRACTION : marks;
  }

  private Trial trial(CandidateType candidate, @Nullable DateFormat datetimeFormat) {
    if (candidate.isTime()) {
      return timeTrial(
          ValueParser.timestamps(
              candidate == CandidateType.TIME ? datetimeFormat : null, candidate.valueFormat));
    } else if (candidate.type instanceof DecimalType) {
      return decimalTrial(new DecimalWidth(candidate.valueFormat));
    }
    var column = Column.declared("", candidate.type).withOrigin(Column.Origin.INFERRED);
    ValueParser parser = ValueParser.of(column, null, candidate.valueFormat);
    Vector scratch = Vector.of(candidate.type);
    scratch.reserve(1);
    boolean isWhole = candidate.type instanceof LongType;
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, scratch, 0)) {
        return REFUSED;
      }
      // A short whole number is not tried as a decimal, and has at most this many digits.
      wholeDigits = Math.max(wholeDigits, isWhole ? end - start : 0);
      return isOrdinaryWord(bytes, start, end) ? 0 : TypeEvidence.HAS_SURE_NUMBER;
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
      return TypeEvidence.HAS_SURE_NUMBER | (isLong ? TypeEvidence.HAS_LONG_FRACTION : 0);
    };
  }

  private static Trial timeTrial(TimestampParser parser) {
    var timestamp = new ParsedTimestamp();
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, timestamp)) {
        return REFUSED;
      }
      return (timestamp.kind() == ParsedTimestamp.Precision.DATE ? 0 : TypeEvidence.HAS_TIME)
          | (timestamp.kind() == ParsedTimestamp.Precision.ZONED_TIME ? TypeEvidence.HAS_ZONE : 0)
          | (timestamp.wasTruncated() ? TypeEvidence.HAS_NANOS : 0);
    };
  }
}
