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

/** Finds the setting that would read a bad value, by trying each on it. */
final class ValueAdvice {

  private static final String OR_LENIENT =
      " If the value is simply bad, error_mode=null_field makes it null and error_mode=skip_row drops its row.";

  private static final Map<ValueFormat, String> SEPARATORS =
      new EnumMap<>(Map.of(ValueFormat.DECIMAL_POINT, ".", ValueFormat.DECIMAL_COMMA, ","));

  private static final List<String> TIMES =
      List.of("", " H:mm", " H:mm:ss", " H:mm:ss.SSS", " h:mm a", " h:mm:ss a");

  private ValueAdvice() {}

  /** Whole sentences that say what to do about a value that does not fit its column. */
  static String of(Column column, String value, Format format) {
    if (!column.isDeclared()) {
      return "Its type, %s, was inferred. %s Or declare the column in mappings.%s"
          .formatted(column.type().simpleString(), DataErrors.inferringMore(format), OR_LENIENT);
    }
    DataType type = column.type() instanceof ArrayType array ? array.elementType() : column.type();
    String text = value.strip();
    Optional<String> cure = Optional.empty();
    if (type instanceof NumericType) {
      cure = forNumber(type, text, Settings.DECIMAL_SEPARATOR.formats().contains(format));
    } else if (type instanceof DateType
        || type instanceof TimestampType
        || type instanceof TimestampNTZType) {
      cure = forTime(type, text, Settings.DATETIME_FORMAT.formats().contains(format));
    }
    return cure.orElse("Change the column's declared type or format." + OR_LENIENT);
  }

  private static Optional<String> forNumber(DataType type, String text, boolean hasSetting) {
    Column column = Column.declared("", type);
    List<ValueFormat> valueFormats =
        SEPARATORS.keySet().stream()
            .filter(valueFormat -> takes(ValueParser.of(column, null, valueFormat), type, text))
            .filter(
                valueFormat ->
                    !takes(ValueParser.of(column, null, ValueFormat.AMBIGUOUS_POINT), type, text))
            .toList();
    return cure(
        valueFormats,
        hasSetting
            ? valueFormat -> "decimal_separator='" + SEPARATORS.get(valueFormat) + "'"
            : null,
        valueFormat -> "the notation " + valueFormat.name().toLowerCase(Locale.ROOT));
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
            .filter(
                format ->
                    takes(
                        ValueParser.of(column, DateFormat.parse(format), ValueFormat.STANDARD),
                        type,
                        text))
            .toList();
    return cure(
        formats,
        hasSetting ? format -> "datetime_format='" + format + "'" : null,
        format -> "the format '" + format + "'");
  }

  /** Each choice as a setting of the dataset, where its format has one, and as a declaration. */
  private static <T> Optional<String> cure(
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

  private static boolean takes(ValueParser parser, DataType type, String text) {
    return parser.valueOf(text, type) != null;
  }

  private static <T> String oneOf(List<T> choices, Function<T, String> words) {
    return choices.stream().map(words).collect(Collectors.joining(" or "));
  }
}
