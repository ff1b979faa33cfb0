package io.esqlfed.read;

import io.esqlfed.dataset.Settings;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.setting.Format;
import io.esqlfed.time.DateFormat;
import io.esqlfed.time.EpochUnits;
import io.esqlfed.time.RegionalTimestamps;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Finds a setting under which a bad value would parse, by trying each candidate on it. */
final class ValueAdvice {

  private static final String OR_LENIENT =
      " If the value is simply bad, error_mode=null_field makes it null and error_mode=skip_row drops its row.";

  private static final Map<ValueFormat, String> SEPARATORS =
      new EnumMap<>(Map.of(ValueFormat.DECIMAL_POINT, ".", ValueFormat.DECIMAL_COMMA, ","));

  private static final List<String> TIMES =
      List.of("", " H:mm", " H:mm:ss", " H:mm:ss.SSS", " h:mm a", " h:mm:ss a");

  private ValueAdvice() {}

  /** Returns complete sentences that say what to do about a value that does not fit its column. */
  static String of(Column column, String value, Format format, boolean isStored) {
    if (column.isParent()) {
      return "It is read as a struct. To read it as JSON text, declare it as keyword in mappings, and none of its fields."
          + OR_LENIENT;
    } else if (!column.isDeclared() && isStored) {
      return "Its type, %s, is kept in schema_location. To change it, declare the column in mappings. To keep such values aside, set rescued_column.%s"
          .formatted(column.type().simpleString(), OR_LENIENT);
    } else if (!column.isDeclared()) {
      return "Its type, %s, was inferred. %s Or declare the column in mappings.%s"
          .formatted(column.type().simpleString(), DataErrors.inferringMore(format), OR_LENIENT);
    }
    DataType type = column.type() instanceof ArrayType array ? array.elementType() : column.type();
    String text = value.strip();
    Optional<String> fix = Optional.empty();
    if (type instanceof NumericType) {
      fix = forNumber(type, text, Settings.DECIMAL_SEPARATOR.formats().contains(format));
    } else if (type instanceof DateType
        || type instanceof TimestampType
        || type instanceof TimestampNTZType) {
      fix = forTime(type, text, Settings.DATETIME_FORMAT.formats().contains(format));
    }
    return fix.orElse("Change the column's declared type or format." + OR_LENIENT);
  }

  private static Optional<String> forNumber(DataType type, String text, boolean hasSetting) {
    Column column = Column.declared("", type);
    boolean isAmbiguous = parses(column, null, ValueFormat.AMBIGUOUS_POINT, text);
    List<ValueFormat> notations =
        SEPARATORS.keySet().stream()
            .filter(notation -> !isAmbiguous && parses(column, null, notation, text))
            .toList();
    return describeFix(
        notations,
        hasSetting ? notation -> "decimal_separator='" + SEPARATORS.get(notation) + "'" : null,
        notation -> "the notation " + notation.name().toLowerCase(Locale.ROOT));
  }

  private static Optional<String> forTime(DataType type, String text, boolean hasSetting) {
    Column column = Column.declared("", type);
    Stream<String> forDigits =
        text.matches("-?\\d{1,18}(\\.\\d+)?")
            ? EpochUnits.likelyFormat(new BigDecimal(text).longValue()).stream()
            : Stream.empty();
    List<String> formats =
        Stream.concat(
                forDigits,
                RegionalTimestamps.PATTERNS.stream()
                    .flatMap(date -> TIMES.stream().map(time -> date + time)))
            .filter(format -> parses(column, DateFormat.parse(format), ValueFormat.STANDARD, text))
            .toList();
    return describeFix(
        formats,
        hasSetting ? format -> "datetime_format='" + format + "'" : null,
        format -> "the format '" + format + "'");
  }

  /** Offers each choice as a declaration and, unless {@code setting} is null, as a setting. */
  private static <T> Optional<String> describeFix(
      List<T> choices, @Nullable Function<T, String> setting, Function<T, String> declaration) {
    if (choices.isEmpty()) {
      return Optional.empty();
    }
    String inMappings = "the column " + oneOf(choices, declaration) + " in mappings.";
    return Optional.of(
        setting == null
            ? "Give " + inMappings
            : "Set " + oneOf(choices, setting) + ", or give " + inMappings);
  }

  private static boolean parses(
      Column column, @Nullable DateFormat format, ValueFormat notation, String text) {
    return ValueParser.of(column, format, notation).valueOf(text, column.type()) != null;
  }

  private static <T> String oneOf(List<T> choices, Function<T, String> describe) {
    return choices.stream().map(describe).collect(Collectors.joining(" or "));
  }
}
