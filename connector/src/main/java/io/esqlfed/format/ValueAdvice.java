package io.esqlfed.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.value.BareEpoch;
import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Spelling;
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

  private static final Map<Spelling, String> SEPARATORS =
      new EnumMap<>(Map.of(Spelling.DECIMAL_POINT, ".", Spelling.DECIMAL_COMMA, ","));

  private static final List<String> DATES =
      List.of(
          "d/M/yyyy",
          "M/d/yyyy",
          "d.M.yyyy",
          "yyyy/M/d",
          "d-M-yyyy",
          "M-d-yyyy",
          "d/M/yy",
          "M/d/yy",
          "d.M.yy");
  private static final List<String> TIMES =
      List.of("", " H:mm", " H:mm:ss", " H:mm:ss.SSS", " h:mm a", " h:mm:ss a");

  private ValueAdvice() {}

  /** How to have inference see everything, in files of that format. */
  static String inferringMore(Format format) {
    return Settings.SCHEMA_SAMPLE_SIZE.formats().contains(format)
        ? "To infer from every row of every file, set schema_sample_size=all and schema_resolution=union_by_name."
        : "If this file was not among those inspected, set schema_resolution=union_by_name.";
  }

  /** Whole sentences that say what to do about a value that does not fit its column. */
  static String of(Column column, String value, Format format) {
    if (!column.isDeclared()) {
      return "Its type, %s, was inferred. %s Or declare the column in mappings.%s"
          .formatted(column.type().simpleString(), inferringMore(format), OR_LENIENT);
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
    List<Spelling> spellings =
        SEPARATORS.keySet().stream()
            .filter(spelling -> takes(ValueParser.of(column, null, spelling), type, text))
            .filter(spelling -> !takes(ValueParser.of(column, null, Spelling.UNPROVED), type, text))
            .toList();
    return cure(
        spellings,
        hasSetting ? spelling -> "decimal_separator='" + SEPARATORS.get(spelling) + "'" : null,
        spelling -> "the notation " + spelling.name().toLowerCase(Locale.ROOT));
  }

  private static Optional<String> forTime(DataType type, String text, boolean hasSetting) {
    Column column = Column.declared("", type);
    Stream<String> forDigits =
        text.matches("-?\\d{1,18}(\\.\\d+)?")
            ? BareEpoch.likelyFormat(new BigDecimal(text).longValue()).stream()
            : Stream.empty();
    List<String> formats =
        Stream.concat(
                forDigits, DATES.stream().flatMap(date -> TIMES.stream().map(time -> date + time)))
            .filter(format -> takes(ValueParser.of(column, format, Spelling.STANDARD), type, text))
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
    byte[] bytes = text.getBytes(UTF_8);
    Vector scratch = Vector.of(type);
    scratch.reserve(1);
    return parser.parse(bytes, 0, bytes.length, scratch, 0);
  }

  private static <T> String oneOf(List<T> choices, Function<T, String> words) {
    return choices.stream().map(words).collect(Collectors.joining(" or "));
  }
}
