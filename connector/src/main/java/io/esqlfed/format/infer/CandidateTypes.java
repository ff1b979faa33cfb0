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
 * Tests values against the candidate types that a file's settings allow, with the same parsers that
 * would read them. An instance is not thread-safe.
 */
public final class CandidateTypes {
  /** A double parser accepts these words, but they do not prove that a column is numeric. */
  private static final List<byte[]> ORDINARY_WORDS =
      List.of("INF".getBytes(US_ASCII), "Nan".getBytes(US_ASCII));

  /** Tests a value for one candidate, and returns its {@code HAS} flags or {@link #REFUSED}. */
  private interface ValueTest {
    int flags(byte[] bytes, int start, int end);
  }

  private static final int REFUSED = -1;

  private static final int IN_EVERY_FORMAT =
      CandidateType.BOOLEAN.bit() | CandidateType.TIME.bit() | TypeEvidence.LIKE_DATES;

  private final ValueTest[] tests = new ValueTest[CandidateType.values().length];
  private final LongFunction<String> describer;
  final char delimiter;
  final NullWords nullWords;

  /** These candidates and {@code LIKE} bits are possible before any value is seen. */
  final int allowed;

  // These describe the value that was tested last.
  int flags;
  int integerDigits;
  int scale;

  private CandidateTypes(
      char delimiter,
      int allowed,
      @Nullable DateFormat datetimeFormat,
      NullWords nullWords,
      LongFunction<String> describer) {
    this.delimiter = delimiter;
    this.allowed = allowed;
    this.nullWords = nullWords;
    this.describer = describer;
    Arrays.setAll(tests, i -> newTest(CandidateType.first(1 << i), datetimeFormat));
  }

  /** The describer gives a cell's value and position in words, while that cell is added. */
  public static CandidateTypes ofJson(
      @Nullable DateFormat datetimeFormat, boolean infersTypes, LongFunction<String> describer) {
    return new CandidateTypes(
        ValueFormat.ANY_DELIMITER,
        infersTypes ? CandidateType.PLAIN_NUMBERS | IN_EVERY_FORMAT : 0,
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
    return new CandidateTypes(
        delimiter, numbers | times | IN_EVERY_FORMAT, datetimeFormat, nullWords, describer);
  }

  /** Returns candidates that leave every CSV value as text. */
  public static CandidateTypes none(char delimiter, NullWords nullWords) {
    return new CandidateTypes(delimiter, 0, null, nullWords, cell -> "");
  }

  String describe(long cell) {
    return describer.apply(cell);
  }

  /** Returns those of the candidates and {@code LIKE} bits that accept a value. */
  int accepting(int candidates, byte[] bytes, long cell) {
    int start = Cell.start(cell);
    int end = Cell.end(cell);
    flags = 0;
    integerDigits = 0;
    scale = 0;
    int accepted =
        candidates
            & (Cell.kind(cell) == Cell.JSON_STRING
                ? CandidateType.TIMES | TypeEvidence.LIKE_DATES
                : ~0);
    int untried = accepted & ~TypeEvidence.LIKE_BITS;
    while (untried != 0) {
      int bit = Integer.lowestOneBit(untried);
      untried ^= bit;
      int shown = tests[Integer.numberOfTrailingZeros(bit)].flags(bytes, start, end);
      if (shown == REFUSED) {
        accepted ^= bit;
      } else {
        flags |= shown;
        untried &= ~impliedBy(bit, end - start);
      }
    }
    if ((accepted & TypeEvidence.LIKE_NUMBERS) != 0 && (accepted & CandidateType.LONG.bit()) == 0) {
      accepted = checkSeparators(accepted, bytes, start, end);
    }
    if ((accepted & TypeEvidence.LIKE_DATES) != 0
        && (accepted & CandidateType.TIMES) == 0
        && !RegionalTimestamps.LOOKS_LIKE_DATE.matcher(Cell.text(bytes, cell)).matches()) {
      accepted ^= TypeEvidence.LIKE_DATES;
    }
    return accepted;
  }

  /** Records a value's separators, and returns the bits that they do not rule out. */
  private int checkSeparators(int accepted, byte[] bytes, int start, int end) {
    boolean isNumber = (accepted & CandidateType.NUMBERS) != 0;
    int separators = separators(bytes, start, end, isNumber);
    if (separators == REFUSED) {
      return isNumber ? accepted : accepted & ~TypeEvidence.LIKE_NUMBERS;
    }
    flags |= separators;
    if (separators != TypeEvidence.HAS_POINT || (accepted & CandidateType.COMMA_NUMBERS) == 0) {
      return accepted;
    }
    flags |=
        AmbiguousPointParser.hasAmbiguousPoint(bytes, start, end)
            ? TypeEvidence.HAS_AMBIGUOUS_POINT
            : 0;
    // An address such as 10.100.200.123 would pass for a number grouped by points.
    return IpParser.isV4(bytes, start, end) ? accepted & ~CandidateType.COMMA_NUMBERS : accepted;
  }

  /** Returns the candidates that must accept a value if this one did, and so need no test. */
  private static int impliedBy(int candidate, int length) {
    if (candidate == CandidateType.LONG.bit() && length <= CommonNumbers.KEPT_DIGITS) {
      return CandidateType.NUMBERS;
    }
    if (candidate == CandidateType.DOUBLE.bit()) {
      return CandidateType.POINT_DOUBLE.bit();
    }
    return candidate == CandidateType.DECIMAL.bit() ? CandidateType.POINT_DECIMAL.bit() : 0;
  }

  /** Returns flags for a value's separators, or {@link #REFUSED} if it has other non-digits. */
  private static int separators(byte[] bytes, int start, int end, boolean isNumber) {
    int separators = 0;
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      if (b == '.' || b == ',') {
        separators |= b == '.' ? TypeEvidence.HAS_POINT : TypeEvidence.HAS_COMMA;
      } else if ((b == ' ' || b < 0) && isNumber) {
        separators |= TypeEvidence.HAS_SPACE;
      } else if (!Ascii.isDigit(b) && b != '-' && b != '+') {
        return REFUSED;
      }
    }
    return Integer.bitCount(separators) > 1
        ? separators | TypeEvidence.HAS_GROUPS_AND_FRACTION
        : separators;
  }

  private ValueTest newTest(CandidateType candidate, @Nullable DateFormat datetimeFormat) {
    if (candidate.isTime()) {
      return timeTest(
          ValueParser.timestamps(
              candidate == CandidateType.TIME ? datetimeFormat : null, candidate.valueFormat));
    } else if (candidate.type instanceof DecimalType) {
      return decimalTest(new DecimalWidth(candidate.valueFormat));
    }
    var column = Column.declared("", candidate.type).withOrigin(Column.Origin.INFERRED);
    ValueParser parser = ValueParser.of(column, null, candidate.valueFormat);
    Vector scratch = Vector.of(candidate.type);
    scratch.reserve(1);
    boolean isInteger = candidate.type instanceof LongType;
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, scratch, 0)) {
        return REFUSED;
      }
      // A short integer is not tested as a decimal, and has at most this many digits.
      integerDigits = Math.max(integerDigits, isInteger ? end - start : 0);
      return isOrdinaryWord(bytes, start, end) ? 0 : TypeEvidence.HAS_SURE_NUMBER;
    };
  }

  private static boolean isOrdinaryWord(byte[] bytes, int start, int end) {
    return end - start == "INF".length()
        && bytes[start] > '9'
        && ORDINARY_WORDS.stream()
            .anyMatch(word -> Arrays.equals(bytes, start, end, word, 0, word.length));
  }

  private ValueTest decimalTest(DecimalWidth width) {
    return (bytes, start, end) -> {
      if (!width.measure(bytes, start, end)) {
        return REFUSED;
      }
      integerDigits = Math.max(integerDigits, width.integerDigits());
      scale = Math.max(scale, width.scale());
      boolean isLong =
          width.scale() > 0 && width.integerDigits() + width.scale() > CommonNumbers.KEPT_DIGITS;
      return TypeEvidence.HAS_SURE_NUMBER | (isLong ? TypeEvidence.HAS_LONG_FRACTION : 0);
    };
  }

  private static ValueTest timeTest(TimestampParser parser) {
    var timestamp = new ParsedTimestamp();
    return (bytes, start, end) -> {
      if (!parser.parse(bytes, start, end, timestamp)) {
        return REFUSED;
      }
      return (timestamp.precision() == ParsedTimestamp.Precision.DATE ? 0 : TypeEvidence.HAS_TIME)
          | (timestamp.precision() == ParsedTimestamp.Precision.ZONED_TIME
              ? TypeEvidence.HAS_ZONE
              : 0)
          | (timestamp.wasTruncated() ? TypeEvidence.HAS_NANOS : 0);
    };
  }
}
