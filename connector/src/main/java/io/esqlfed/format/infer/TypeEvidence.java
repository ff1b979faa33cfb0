package io.esqlfed.format.infer;

import io.esqlfed.Warning;
import io.esqlfed.format.vector.LongVector;
import io.esqlfed.schema.ValueFormat;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Holds what a column's scalars prove, in files that share a delimiter, and decides their type.
 *
 * @param candidates has the {@link CandidateType} and {@code LIKE} bits that fit every value
 * @param flags has the {@code HAS} bits of any value and the {@code BESIDE} bits of any file
 * @param integerDigits is the most digits before a number's point, and {@code scale} after it
 */
record TypeEvidence(int candidates, int flags, int integerDigits, int scale, Outliers outliers)
    implements Serializable {
  /** The values have only digits and separators, even if no one format parses them all. */
  static final int LIKE_NUMBERS = 1 << 30;

  static final int LIKE_DATES = 1 << 29;
  static final int LIKE_BITS = LIKE_NUMBERS | LIKE_DATES;

  static final int HAS_POINT = 1;
  static final int HAS_COMMA = 1 << 1;

  /** A number has both grouping and a fraction, so its separators are unambiguous. */
  static final int HAS_GROUPS_AND_FRACTION = 1 << 2;

  static final int HAS_TIME = 1 << 3;
  static final int HAS_ZONE = 1 << 4;
  static final int HAS_NANOS = 1 << 5;
  static final int HAS_SPACE = 1 << 6;

  /** A number such as {@code 1.250} may have a decimal point or a grouping one. */
  static final int HAS_AMBIGUOUS_POINT = 1 << 7;

  /** A number has a fraction and more digits than a double is sure to keep. */
  static final int HAS_LONG_FRACTION = 1 << 8;

  /** A number cannot be an ordinary word, as the log level INF and the name Nan can. */
  static final int HAS_SURE_NUMBER = 1 << 9;

  static final int BESIDE_DECIMAL_COMMAS = 1 << 10;
  static final int BESIDE_DECIMAL_POINTS = 1 << 11;

  /** Returns the candidates that could type a column whose values have those flags. */
  static int usable(int candidates, int flags) {
    // Long integers are identifiers, and only long fractions are amounts.
    return candidates
        & ~LIKE_BITS
        & ((flags & HAS_LONG_FRACTION) == 0 ? ~CandidateType.DECIMALS : ~0);
  }

  TypeEvidence merge(TypeEvidence other) {
    return new TypeEvidence(
        candidates & other.candidates,
        flags | other.flags,
        Math.max(integerDigits, other.integerDigits),
        Math.max(scale, other.scale),
        outliers.merge(other.outliers));
  }

  /**
   * Adjusts this evidence for its file's other columns. Unless the file shows that points may group
   * digits, {@code 1.250} has a decimal point, and no other file can change that.
   */
  TypeEvidence inFile(FileNumbers file) {
    int besides =
        (file.hasDecimalCommas() ? BESIDE_DECIMAL_COMMAS : 0)
            | (file.hasDecimalPoints() ? BESIDE_DECIMAL_POINTS : 0);
    int dropped = 0;
    if (mayGroupByPoints() && !file.pointsMayGroup()) {
      dropped = file.hasDecimalCommas() ? CandidateType.NUMBERS : CandidateType.COMMA_NUMBERS;
    }
    return new TypeEvidence(candidates & ~dropped, flags | besides, integerDigits, scale, outliers);
  }

  /** Returns whether there are values like {@code 1.250}, and none proves a decimal point. */
  boolean mayGroupByPoints() {
    return has(HAS_AMBIGUOUS_POINT) && allows(LIKE_NUMBERS) && allows(CandidateType.COMMA_NUMBERS);
  }

  /** Returns the one candidate that the values prove, if there is one. */
  Optional<CandidateType> proved(char delimiter) {
    int usable = usable(candidates, flags);
    if (usable == 0) {
      return Optional.empty();
    }
    CandidateType first = CandidateType.first(usable);
    boolean isAmbiguous =
        first.isTime()
            ? has(HAS_NANOS) || (usable & CandidateType.EITHER_ORDER) == CandidateType.EITHER_ORDER
            : first != CandidateType.BOOLEAN && numbersAreAmbiguous(first, delimiter);
    return isAmbiguous ? Optional.empty() : Optional.of(first);
  }

  boolean provesDecimalCommas(char delimiter) {
    return proved(delimiter)
        .filter(first -> first.valueFormat == ValueFormat.DECIMAL_COMMA)
        .isPresent();
  }

  boolean provesDecimalPoints(char delimiter) {
    return has(HAS_POINT)
        && !allows(CandidateType.COMMA_NUMBERS)
        && proved(delimiter).filter(first -> !first.isTime()).isPresent();
  }

  DataType type(char delimiter) {
    return proved(delimiter).map(this::typeOf).orElse(DataTypes.StringType);
  }

  /** Explains why values that look like numbers or dates stay text. */
  Optional<Warning> warning(char delimiter, String column) {
    if (proved(delimiter).isPresent()) {
      return Optional.empty();
    } else if (allows(CandidateType.TIMES) && has(HAS_NANOS)) {
      return staysText(
          "sub_microsecond_times",
          column,
          "its times have digits below the microsecond. Declare it as date_nanos in mappings to drop those digits, or as timestamp for years outside 1970 to 2262");
    } else if (outliers.areFew()) {
      CandidateType typical = CandidateType.first(outliers.typicalCandidates());
      return staysText("nearly_typed", column, outliers.describe(typeOf(typical)));
    } else if (allows(LIKE_DATES)) {
      return staysText(
          "ambiguous_dates",
          column,
          "its values look like dates, but do not prove a single date format. Set datetime_format to their pattern, such as dd/MM/yyyy, or null_value to one that stands for no date");
    } else if (allows(LIKE_NUMBERS)
        && (has(HAS_COMMA | HAS_AMBIGUOUS_POINT)
            || (has(HAS_SURE_NUMBER) && allows(CandidateType.NUMBERS & ~CandidateType.DECIMALS)))) {
      return staysText(
          "ambiguous_numbers",
          column,
          "its values look like numbers, but do not prove which character is the decimal separator. Set decimal_separator to \",\" or \".\"");
    }
    return Optional.empty();
  }

  private DataType typeOf(CandidateType candidate) {
    if (candidate.type instanceof DecimalType) {
      // All the room that the representation has is left to larger amounts past the sample.
      boolean fitsLong = integerDigits + scale <= LongVector.MAX_DIGITS;
      return DataTypes.createDecimalType(
          fitsLong ? LongVector.MAX_DIGITS : DecimalType.MAX_PRECISION(), scale);
    } else if (!candidate.isTime() || has(HAS_ZONE)) {
      return candidate.type;
    }
    return has(HAS_TIME) ? DataTypes.TimestampNTZType : DataTypes.DateType;
  }

  private boolean numbersAreAmbiguous(CandidateType first, char delimiter) {
    if (!has(HAS_SURE_NUMBER)
        || (first.type instanceof DecimalType
            && integerDigits + scale > DecimalType.MAX_PRECISION())) {
      return true;
    } else if (!allows(LIKE_NUMBERS) || has(HAS_GROUPS_AND_FRACTION)) {
      return false;
    } else if (has(HAS_SPACE) || !allows(CandidateType.COMMA_NUMBERS)) {
      // Phone numbers are grouped by spaces too.
      return has(HAS_SPACE);
    }
    return switch (first.valueFormat) {
      // Where commas may be decimal separators, 1.250 is as likely to mean 1250.
      case STANDARD -> (delimiter == ';' || has(BESIDE_DECIMAL_COMMAS)) && has(HAS_POINT);
      case DECIMAL_POINT -> true;
      // Where commas separate the fields, or fractions have points, "1,5" is as likely a list.
      default -> delimiter == ',' || has(BESIDE_DECIMAL_POINTS);
    };
  }

  private static Optional<Warning> staysText(String code, String column, String why) {
    return Optional.of(new Warning(code, "`" + column + "` stays text: " + why + "."));
  }

  private boolean allows(int some) {
    return (candidates & some) != 0;
  }

  private boolean has(int sign) {
    return (flags & sign) != 0;
  }
}
