package io.esqlfed.dataset;

import static io.esqlfed.dataset.Settings.BASE_PATH;
import static io.esqlfed.dataset.Settings.COLUMN_PREFIX;
import static io.esqlfed.dataset.Settings.COMMENT;
import static io.esqlfed.dataset.Settings.DATETIME_FORMAT;
import static io.esqlfed.dataset.Settings.DATETIME_REBASE_MODE;
import static io.esqlfed.dataset.Settings.DELIMITER;
import static io.esqlfed.dataset.Settings.ENCODING;
import static io.esqlfed.dataset.Settings.ERROR_MODE;
import static io.esqlfed.dataset.Settings.ESCAPE;
import static io.esqlfed.dataset.Settings.FILE_NAME_FILTER;
import static io.esqlfed.dataset.Settings.FORMAT;
import static io.esqlfed.dataset.Settings.HEADER_ROW;
import static io.esqlfed.dataset.Settings.INFER_TYPES;
import static io.esqlfed.dataset.Settings.INT96_REBASE_MODE;
import static io.esqlfed.dataset.Settings.MAX_FIELDS;
import static io.esqlfed.dataset.Settings.MAX_FIELD_SIZE;
import static io.esqlfed.dataset.Settings.MODE;
import static io.esqlfed.dataset.Settings.MODIFIED_AFTER;
import static io.esqlfed.dataset.Settings.MODIFIED_BEFORE;
import static io.esqlfed.dataset.Settings.NULL_IF_EMPTY;
import static io.esqlfed.dataset.Settings.NULL_VALUE;
import static io.esqlfed.dataset.Settings.PARTITION_DETECTION;
import static io.esqlfed.dataset.Settings.PRIMITIVES_AS_STRING;
import static io.esqlfed.dataset.Settings.QUOTE;
import static io.esqlfed.dataset.Settings.RECORDS_PATH;
import static io.esqlfed.dataset.Settings.SCHEMA_MAX_FIELDS;
import static io.esqlfed.dataset.Settings.SCHEMA_RESOLUTION;
import static io.esqlfed.dataset.Settings.SCHEMA_SAMPLE_SIZE;
import static io.esqlfed.dataset.Settings.SKIP_EMPTY_ROWS;
import static io.esqlfed.dataset.Settings.SKIP_ROWS;
import static io.esqlfed.dataset.Settings.SUBFOLDERS;
import static io.esqlfed.dataset.Settings.TIME_ZONE;
import static io.esqlfed.dataset.Settings.TRIM_SPACES;

import io.esqlfed.schema.ColumnZone;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.UserText;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what one option of Spark's CSV, JSON, Parquet and text readers means here.
 *
 * @param formats are those whose readers in Spark have the option
 * @param isHonoured is false if only a value that changes nothing is accepted
 */
record SparkOption(
    String name,
    Set<Format> formats,
    boolean isHonoured,
    BiConsumer<OptionTranslation, String> rule) {
  private static final Set<Format> ANY = EnumSet.allOf(Format.class);
  private static final Set<Format> DELIMITED = DELIMITER.formats();
  private static final Set<Format> JSON = RECORDS_PATH.formats();
  private static final Set<Format> RECORDS = DATETIME_FORMAT.formats();
  private static final Set<Format> TEXT = ENCODING.formats();
  private static final Set<Format> PARQUET = INT96_REBASE_MODE.formats();

  private static final List<String> MODES = List.of("failfast", "dropmalformed", "permissive");

  private static final String STRICT_JSON =
      "Only standard JSON is read. Read the files with format=text, and parse them with from_json";
  private static final String AS_STRING =
      "Declare the column as a string, and convert it in the query";

  private static final List<SparkOption> ALL =
      List.of(
          of("format", ANY, (to, value) -> to.set(FORMAT, formatName(value))),
          of("mode", RECORDS, SparkOption::mode),
          of("header", DELIMITED, SparkOption::header),
          of("sep", DELIMITED, SparkOption::separator),
          of("quote", DELIMITED, (to, value) -> to.set(QUOTE, isNone(value) ? "none" : value)),
          of("escape", DELIMITED, SparkOption::escape),
          of("comment", DELIMITED, (to, value) -> to.set(COMMENT, isNone(value) ? "" : value)),
          of("nullValue", DELIMITED, SparkOption::nullValue),
          of("ignoreLeadingWhiteSpace", DELIMITED, SparkOption::whiteSpace),
          of("ignoreTrailingWhiteSpace", DELIMITED, SparkOption::whiteSpace),
          of("maxCharsPerColumn", DELIMITED, SparkOption::maxChars),
          of(
              "maxColumns",
              DELIMITED,
              (to, value) ->
                  to.set(SCHEMA_MAX_FIELDS, Long.toString(Math.min(MAX_FIELDS, count(to, value))))),
          renamed("skipRows", DELIMITED, SKIP_ROWS),
          renamed("inferSchema", DELIMITED, INFER_TYPES),
          renamed("primitivesAsString", JSON, PRIMITIVES_AS_STRING),
          renamed("charset", TEXT, ENCODING),
          renamed("timeZone", RECORDS, TIME_ZONE),
          renamed("datetimeRebaseMode", PARQUET, DATETIME_REBASE_MODE),
          renamed("int96RebaseMode", PARQUET, INT96_REBASE_MODE),
          renamed("basePath", ANY, BASE_PATH),
          renamed("pathGlobFilter", ANY, FILE_NAME_FILTER),
          of("modifiedAfter", ANY, (to, value) -> to.set(MODIFIED_AFTER, inZone(to, value))),
          of("modifiedBefore", ANY, (to, value) -> to.set(MODIFIED_BEFORE, inZone(to, value))),
          of("recursiveFileLookup", ANY, SparkOption::recursiveLookup),
          of("mergeSchema", PARQUET, SparkOption::mergeSchema),
          of("samplingRatio", RECORDS, SparkOption::samplingRatio),
          of("dateFormat", RECORDS, SparkDatePatterns::translate),
          of("timestampFormat", RECORDS, SparkDatePatterns::translate),
          of("timestampNTZFormat", RECORDS, SparkDatePatterns::translate),
          renamed("multiLine", RECORDS, Settings.MULTI_LINE),
          of("lineSep", TEXT, SparkOption::lineSeparator),
          // Only Spark's writers use these, but jobs often give readers the same options.
          of("compression", ANY, (to, value) -> {}),
          of("quoteAll", DELIMITED, OptionTranslation::flag),
          of("escapeQuotes", DELIMITED, OptionTranslation::flag),
          of("ignoreNullFields", JSON, OptionTranslation::flag),
          of(
              "ignoreCorruptFiles",
              ANY,
              (to, value) -> to.set(Settings.DAMAGED_FILES, to.flag(value) ? "skip" : "fail")),
          of("columnNameOfCorruptRecord", RECORDS, SparkOption::corruptRecordName),
          renamed("rescuedDataColumn", ANY, Settings.RESCUED_COLUMN),
          renamed("maxFilesPerTrigger", ANY, Settings.MAX_FILES_PER_TRIGGER),
          of("maxBytesPerTrigger", ANY, SparkOption::maxBytes),
          only("latestFirst", ANY, "false", "A stream delivers the oldest files first"),
          only(
              "maxFileAge",
              ANY,
              null,
              "A stream forgets no file. To leave old files out, set modified_after or include_existing_files=false"),
          only("fileNameOnly", ANY, "false", "A stream knows each file by its whole path"),
          only(
              "cleanSource",
              ANY,
              "off",
              "inspect=ingested lists the files that are safe to remove"),
          only(
              "ignoreMissingFiles",
              ANY,
              "false",
              "Every query lists the files anew, so run a failed one again"),
          only(
              "badRecordsPath",
              ANY,
              null,
              "corrupt_record_column keeps bad records as rows, and inspect=rejects lists them"),
          only(
              "enforceSchema",
              DELIMITED,
              "false",
              "To bind columns by position, set header=false and skip_rows=1"),
          only(
              "preferDate",
              DELIMITED,
              "true",
              "Declare the columns that are not to be dates in mappings"),
          only(
              "inferTimestamp",
              JSON,
              "true",
              "Declare the columns that are to stay strings in mappings"),
          only("prefersDecimal", JSON, "false", "Declare the columns as decimals in mappings"),
          only("dropFieldIfAllNull", JSON, "false", "Select the columns that you need"),
          only("emptyValue", DELIMITED, "", "Replace empty strings in the query"),
          only("nanValue", DELIMITED, "NaN", AS_STRING),
          only("positiveInf", DELIMITED, "Inf", AS_STRING),
          only("negativeInf", DELIMITED, "-Inf", AS_STRING),
          only(
              "locale",
              RECORDS,
              "en-US",
              "Set decimal_separator for numbers, and read the names of months as strings"),
          only(
              "enableDateTimeParsingFallback",
              RECORDS,
              "false",
              "Join several patterns with || in datetime_format"),
          only("charToEscapeQuoteEscaping", DELIMITED, "\\", "The escape character escapes itself"),
          only(
              "unescapedQuoteHandling",
              DELIMITED,
              "RAISE_ERROR",
              "quote=none reads quotes as text, and error_mode=skip_row drops such rows"),
          only("allowNonNumericNumbers", JSON, "true", "Filter NaN and Infinity out in the query"),
          only("allowComments", JSON, "false", STRICT_JSON),
          only("allowSingleQuotes", JSON, "false", STRICT_JSON),
          only("allowUnquotedFieldNames", JSON, "false", STRICT_JSON),
          only("allowUnquotedControlChars", JSON, "false", STRICT_JSON),
          only("allowNumericLeadingZeros", JSON, "false", STRICT_JSON),
          only("allowBackslashEscapingAnyCharacter", JSON, "false", STRICT_JSON),
          only(
              "singleVariantColumn",
              RECORDS,
              null,
              "Read the files with format=text, and parse them with parse_json"),
          only(
              "wholetext",
              TEXT,
              "false",
              "Read whole files with Spark's format text or binaryFile"));

  static Optional<SparkOption> named(String key) {
    return ALL.stream().filter(option -> option.name.equalsIgnoreCase(key)).findFirst();
  }

  static String formatName(String option) {
    return Input.word(option).equals("json") ? "ndjson" : option;
  }

  static Stream<String> honouredNames() {
    return ALL.stream().filter(SparkOption::isHonoured).map(SparkOption::name);
  }

  boolean isAlsoSetting() {
    return Settings.ALL.stream().anyMatch(setting -> setting.key().equals(name));
  }

  /** Returns whether the option, with that value, is one that only some formats' readers obey. */
  boolean needsFormat(@Nullable String value) {
    return name.equals(MODE.key())
        ? value != null && MODES.contains(Input.word(value))
        : !isAlsoSetting() && !formats.equals(ANY);
  }

  private static SparkOption of(
      String name, Set<Format> formats, BiConsumer<OptionTranslation, String> rule) {
    return new SparkOption(name, formats, true, rule);
  }

  private static SparkOption renamed(String name, Set<Format> formats, Setting<?> setting) {
    return of(name, formats, (to, value) -> to.set(setting, value));
  }

  /** Accepts one value, which asks for what is done in any case, or no value at all. */
  private static SparkOption only(
      String name, Set<Format> formats, @Nullable String accepted, String instead) {
    return new SparkOption(
        name,
        formats,
        false,
        (to, value) -> {
          if (!value.equalsIgnoreCase(accepted)) {
            throw to.refusal(
                (accepted == null ? "is not supported. " : "can only be '" + accepted + "'. ")
                    + instead);
          }
        });
  }

  /** The setting of this name has other values than Spark's option. */
  private static void mode(OptionTranslation to, String value) {
    switch (Input.word(value)) {
      case "failfast" -> to.set(ERROR_MODE, "fail_fast");
      case "dropmalformed" -> to.set(ERROR_MODE, "skip_row");
      case "permissive" -> to.set(ERROR_MODE, "permissive");
      default -> {
        if (MODE.input().parser().apply(value).isEmpty()) {
          throw new SettingException(
              "mode must be FAILFAST, DROPMALFORMED or PERMISSIVE, or for CSV %s; got '%s'"
                  .formatted(MODE.input().expected(), UserText.shown(value)),
              MODE,
              ERROR_MODE);
        }
        to.set(MODE, value);
      }
    }
  }

  /** This option marks a job that relies on Spark's default mode, unless it names another. */
  private static void corruptRecordName(OptionTranslation to, String value) {
    to.set(Settings.PERMISSIVE_COLUMN, value);
    to.imply(ERROR_MODE, "permissive");
  }

  /** Spark's units need no b, as in 10g. */
  private static void maxBytes(OptionTranslation to, String value) {
    to.set(Settings.MAX_BYTES_PER_TRIGGER, Input.word(value).replaceFirst("[kmg]$", "$0b"));
  }

  /** This option marks a job that was written for Spark, whose reader detects nothing. */
  private static void header(OptionTranslation to, String value) {
    to.set(HEADER_ROW, value);
    to.imply(SKIP_ROWS, "0");
    to.imply(COMMENT, "");
    to.imply(COLUMN_PREFIX, "_c");
    to.imply(TRIM_SPACES, "false");
    to.imply(SKIP_EMPTY_ROWS, "false");
    implyQuotes(to);
  }

  /** Spark reads quotes whatever the separator and the file's name are. */
  private static void implyQuotes(OptionTranslation to) {
    if (to.option(MODE.key()).flatMap(MODE.input().parser()).isEmpty()) {
      to.imply(QUOTE, "\"");
    }
  }

  private static void separator(OptionTranslation to, String value) {
    if (DELIMITER.input().parser().apply(value).isEmpty()) {
      throw to.refusal(
          "must be one ASCII character. For any other separator, read the files with format=text and parse them with from_csv");
    }
    to.set(DELIMITER, value);
    implyQuotes(to);
  }

  /** To Spark, a quote that escapes itself is how a doubled quote is asked for. */
  private static void escape(OptionTranslation to, String value) {
    String quote = to.option("quote").orElse("\"");
    boolean quotes = !isNone(quote) && !Input.word(quote).equals("none");
    if (quotes && value.equals(quote)) {
      to.set(ESCAPE, "none");
      to.imply(QUOTE, quote);
    } else if (isNone(value) || Input.word(value).equals("none")) {
      to.set(ESCAPE, "none");
    } else {
      to.set(ESCAPE, value);
      if (quotes) {
        to.imply(MODE, "spark");
      }
    }
  }

  private static boolean isNone(String character) {
    return character.isEmpty() || character.equals("\0");
  }

  private static void nullValue(OptionTranslation to, String value) {
    to.set(
        NULL_VALUE,
        value.startsWith("[") ? Json.object().putArray("values").add(value).toString() : value);
    to.imply(NULL_IF_EMPTY, "true");
  }

  private static void whiteSpace(OptionTranslation to, String value) {
    to.flag(value);
    boolean leading =
        to.option("ignoreLeadingWhiteSpace").map(Input::word).equals(Optional.of("true"));
    boolean trailing =
        to.option("ignoreTrailingWhiteSpace").map(Input::word).equals(Optional.of("true"));
    to.set(
        TRIM_SPACES,
        leading == trailing ? Boolean.toString(leading) : leading ? "leading" : "trailing");
  }

  /** The setting counts bytes, and a character takes up to three for each that Java counts. */
  private static void maxChars(OptionTranslation to, String value) {
    to.set(MAX_FIELD_SIZE, value.strip().equals("-1") ? "0" : Long.toString(3 * count(to, value)));
  }

  private static long count(OptionTranslation to, String value) {
    return Input.between(1, Integer.MAX_VALUE)
        .parser()
        .apply(value)
        .orElseThrow(
            () ->
                to.refusal("must be a positive whole number; got '" + UserText.shown(value) + "'"));
  }

  private static String inZone(OptionTranslation to, String value) {
    return to.option("timeZone")
        .flatMap(ColumnZone::parseId)
        .flatMap(
            zone -> Input.time().parser().apply(value).map(time -> time.apply(zone).toString()))
        .orElse(value);
  }

  private static void recursiveLookup(OptionTranslation to, String value) {
    if (to.flag(value)) {
      to.set(PARTITION_DETECTION, "none");
    } else {
      to.set(SUBFOLDERS, "partitions");
    }
  }

  /** Spark merges the schemas of text files whatever this says, so the format must be certain. */
  private static void mergeSchema(OptionTranslation to, String value) {
    if (to.flag(value)) {
      to.set(SCHEMA_RESOLUTION, "union_by_name");
    } else if (to.format().isPresent()) {
      to.set(SCHEMA_RESOLUTION, "first_file_wins");
      to.imply(Settings.NULL_MISMATCHED_COLUMNS, "false");
    }
  }

  private static void samplingRatio(OptionTranslation to, String value) {
    double ratio =
        Input.ratio()
            .parser()
            .apply(value)
            .filter(given -> given > 0)
            .orElseThrow(
                () ->
                    to.refusal(
                        "must be above 0.0 and at most 1.0; got '" + UserText.shown(value) + "'"));
    if (ratio == 1) {
      to.set(SCHEMA_SAMPLE_SIZE, "all");
    } else {
      to.set(Settings.SCHEMA_SAMPLE_RATIO, value);
    }
  }

  /**
   * Only JSON has no raw line end in its values, so that reading at all of them changes nothing.
   */
  private static void lineSeparator(OptionTranslation to, String value) {
    if (to.format().filter(JSON::contains).isEmpty() || !List.of("\n", "\r\n").contains(value)) {
      throw to.refusal(
          "is not supported, as LF, CR LF and CR all end a line. Leave it out if that suits the files. If not, read them with Spark's format text, and parse them with from_csv or from_json");
    }
  }
}
