package io.esqlfed.dataset;

import static io.esqlfed.setting.Format.CSV;
import static io.esqlfed.setting.Format.NDJSON;
import static io.esqlfed.setting.Format.PARQUET;
import static io.esqlfed.setting.Format.TSV;

import io.esqlfed.discovery.Exclusions;
import io.esqlfed.discovery.FileOrder;
import io.esqlfed.discovery.FileSortBy;
import io.esqlfed.discovery.NamePattern;
import io.esqlfed.discovery.Subfolders;
import io.esqlfed.discovery.TableFolders;
import io.esqlfed.partition.PartitionDetection;
import io.esqlfed.partition.PartitionSpec;
import io.esqlfed.partition.PartitionTemplate;
import io.esqlfed.schema.ColumnZone;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Setting;
import io.esqlfed.time.DateFormat;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Declares every setting of a dataset. {@link SettingConflicts} checks their combinations. */
public final class Settings {
  /** At most this many records can be skipped at either end of a file. */
  public static final int MAX_SKIPPED = 1000;

  public static final int MAX_FIELDS = 100_000;

  private static final List<Setting<?>> DECLARED = new ArrayList<>();
  private static final Input<Long> POSITIVE_SIZE = Input.size(1, Long.MAX_VALUE, "a positive size");

  public static final Setting<Format> FORMAT =
      declare(
          Setting.named("format", Input.oneOf(Format.class)).orAuto(),
          "The format of the files. With auto, their extensions or first bytes decide.");
  public static final Setting<Exclusions> FILE_EXCLUSIONS =
      declare(
          Setting.named("file_exclusions", Input.textList().map(Exclusions::of))
              .whenUnset(Exclusions.DEFAULT, "hidden, staging and unfinished files are left out")
              .advanced(),
          "Patterns for files that a wildcard skips. They replace the default ones.");
  public static final Setting<NamePattern> FILE_NAME_FILTER =
      declare(
          Setting.named("file_name_filter", Input.nonEmptyText().map(NamePattern::new)).advanced(),
          "A pattern that a file's name must match.");

  public static final Setting<Function<ZoneId, Instant>> MODIFIED_AFTER =
      declare(
          Setting.named("modified_after", Input.time()).advanced(),
          "Only files that were modified after this time are read.");

  public static final Setting<Function<ZoneId, Instant>> MODIFIED_BEFORE =
      declare(
          Setting.named("modified_before", Input.time()).advanced(),
          "Only files that were modified before this time are read.");

  public static final Setting<Subfolders> SUBFOLDERS =
      declare(
          Setting.named("subfolders", Input.oneOf(Subfolders.class)).byDefault("all").advanced(),
          "Whether a folder is read with all its subfolders, or only with those named key=value.");

  public static final Setting<TableFolders> TABLE_FOLDERS =
      declare(
          Setting.named("table_folders", Input.oneOf(TableFolders.class))
              .byDefault("refuse")
              .advanced(),
          "Whether Parquet files of a Delta, Hudi or Iceberg table are refused, or read as they are.");

  public static final Setting<PartitionDetection> PARTITION_DETECTION =
      declare(
          Setting.named("partition_detection", Input.oneOf(PartitionDetection.class))
              .byDefault("auto"),
          "How folder names become columns.");
  public static final Setting<PartitionTemplate> PARTITION_PATH =
      declare(
          Setting.named("partition_path", Input.nonEmptyText().map(PartitionTemplate::parse)),
          "Names the last folders above each file, as in {site}/raw/{day}.");
  public static final Setting<String> BASE_PATH =
      declare(
          Setting.named("base_path", Input.nonEmptyText())
              .whenUnset("every folder of a path can")
              .advanced(),
          "Only the folders below this one give partition keys.");

  public static final Setting<PartitionSpec> PARTITION_SPEC =
      declare(
          Setting.named("partition_spec", Input.nonEmptyText().map(PartitionSpec::parse))
              .whenUnset(PartitionSpec.NONE, "")
              .advanced(),
          "Ties folders to columns inside the files, as in year(ts), month(ts), so that a filter on the column skips folders.");
  public static final Setting<Integer> PARTITION_SAMPLE_SIZE =
      declare(
          Setting.named("partition_sample_size", Input.between(1, 10_000_000))
              .whenUnset(1000, "1,000 do, or fewer where each folder costs a request")
              .advanced(),
          "How many paths give the partition keys and types when the schema needs no full listing.");
  public static final Setting<SchemaResolution> SCHEMA_RESOLUTION =
      declare(
          Setting.named("schema_resolution", Input.oneOf(SchemaResolution.class))
              .whenUnset(
                  SchemaResolution.UNION_BY_NAME,
                  "at most 1,000 files are merged by name, and an unrelated CSV header is an error"),
          "How the schemas of several files become one.");
  public static final Setting<FileSortBy> FILE_SORT_BY =
      declare(
          Setting.named("file_sort_by", Input.oneOf(FileSortBy.class))
              .whenUnset(FileSortBy.LIST, "they stay as listed")
              .advanced(),
          "What orders the files. Any value selects first_file_wins.");
  public static final Setting<FileOrder> FILE_ORDER =
      declare(
          Setting.named("file_order", Input.oneOf(FileOrder.class))
              .whenUnset(FileOrder.ASC, "the order is ascending")
              .advanced(),
          "The direction in which file_sort_by orders the files. Any value selects first_file_wins.");
  public static final Setting<Integer> SCHEMA_MAX_FIELDS =
      declare(
          Setting.named("schema_max_fields", Input.between(1, MAX_FIELDS))
              .whenUnset("that is 1,000 for NDJSON and 100,000 for other formats")
              .advanced(),
          "The most fields that a file, or the merged schema, may have.");
  public static final Setting<Boolean> FLATTEN =
      declare(
          Setting.named("flatten", Input.bool())
              .whenUnset("spark.esqlfed.flatten decides")
              .advanced(),
          "Whether JSON objects and Parquet groups become columns with dotted names, and not structs.");

  public static final Setting<UnknownFields> UNKNOWN_FIELDS =
      declare(
          Setting.named("unknown_fields", Input.oneOf(UnknownFields.class))
              .whenUnset(UnknownFields.FAIL, "the query fails if the schema is inferred")
              .advanced(),
          "What to do on meeting a column or key that the schema does not have.");

  public static final Setting<ZoneId> TIME_ZONE =
      declare(
          Setting.named(
                  "time_zone",
                  Input.of(
                      Input.Control.TEXT,
                      "a zone such as Europe/Oslo, UTC or +02:00",
                      ColumnZone::parseId))
              .whenUnset("the session's zone is used, and UTC for the type date")
              .advanced(),
          "The zone of times that are written with none. Once it is set, they are inferred as TIMESTAMP.");
  public static final Setting<ErrorMode> ERROR_MODE =
      declare(
          Setting.named("error_mode", Input.oneOf(ErrorMode.class))
              .whenUnset(
                  ErrorMode.FAIL_FAST,
                  "it fails the query, unless the schema declares permissive_column"),
          "Whether bad data fails the query, loses its row, or becomes null.");
  public static final Setting<String> RESCUED_COLUMN =
      declare(
          Setting.named("rescued_column", Input.nonEmptyText()),
          "Adds a column of that name, with a JSON object of each record's unknown fields and bad values.");
  public static final Setting<String> CORRUPT_RECORD_COLUMN =
      declare(
          Setting.named("corrupt_record_column", Input.nonEmptyText()),
          "Adds a column of that name, with the text of each bad record. Such records are then kept as rows.");
  public static final Setting<String> PERMISSIVE_COLUMN =
      declare(
          Setting.named("permissive_column", Input.nonEmptyText())
              .only(CSV, TSV, NDJSON)
              .byDefault("_corrupt_record")
              .advanced(),
          "The declared column that gets the text of bad records under error_mode=permissive.");
  public static final Setting<String> FILE_COLUMN =
      declare(
          Setting.named("file_column", Input.nonEmptyText()).advanced(),
          "Adds a column of that name, with the fields of _file.");
  public static final Setting<DamagedFiles> DAMAGED_FILES =
      declare(
          Setting.named("damaged_files", Input.oneOf(DamagedFiles.class))
              .byDefault("fail")
              .advanced(),
          "Whether a truncated or damaged file fails the query, or the rest of it is left out with a warning.");
  public static final Setting<Long> MAX_ERRORS =
      declare(
          Setting.named("max_errors", Input.atLeast(0))
              .whenUnset(Long.MAX_VALUE, "there is no limit"),
          "The most malformed rows that a whole scan may meet.");
  public static final Setting<Double> MAX_ERROR_RATIO =
      declare(
          Setting.named("max_error_ratio", Input.ratio()).byDefault("0.0").advanced(),
          "The largest share of a whole scan's rows that may be malformed; 0.0 sets no limit.");
  public static final Setting<String> SCHEMA_LOCATION =
      declare(
          Setting.named("schema_location", Input.nonEmptyText()).advanced(),
          "A folder that keeps the inferred schema, so that columns are only ever added.");
  public static final Setting<String> INDEX_LOCATION =
      declare(
          Setting.named("index_location", Input.nonEmptyText())
              .only(CSV, TSV, NDJSON, Format.TEXT)
              .whenUnset("it is a folder of the catalog, if there is one")
              .advanced(),
          "A folder that keeps the index of this dataset's files.");

  public static final Setting<Boolean> USE_INDEX =
      declare(
          Setting.named("use_index", Input.bool())
              .only(CSV, TSV, NDJSON, Format.TEXT)
              .byDefault("true")
              .advanced(),
          "Whether inference and queries use the index, if there is one.");

  public static final Setting<Integer> MAX_FILES_PER_TRIGGER =
      declare(
          Setting.named("max_files_per_trigger", Input.between(1, Integer.MAX_VALUE))
              .whenUnset(Integer.MAX_VALUE, "there is no limit")
              .advanced(),
          "The most files in one batch of a stream.");
  public static final Setting<Long> MAX_BYTES_PER_TRIGGER =
      declare(
          Setting.named("max_bytes_per_trigger", POSITIVE_SIZE)
              .whenUnset(Long.MAX_VALUE, "there is no limit")
              .advanced(),
          "The most stored bytes in one batch of a stream. A larger file is a batch of its own.");
  public static final Setting<Boolean> INCLUDE_EXISTING_FILES =
      declare(
          Setting.named("include_existing_files", Input.bool()).byDefault("true").advanced(),
          "Whether a new stream delivers the files that are there when it first starts.");
  public static final Setting<ChangedFiles> CHANGED_FILES =
      declare(
          Setting.named("changed_files", Input.oneOf(ChangedFiles.class))
              .byDefault("fail")
              .advanced(),
          "Whether a delivered file that has since changed fails a stream, is ignored, or is delivered again.");
  public static final Setting<Long> TARGET_SPLIT_SIZE =
      declare(
          Setting.named("target_split_size", POSITIVE_SIZE)
              .whenUnset(
                  64L << 20, "a task reads at most 64mb, and less if that gives every core work")
              .advanced(),
          "About how many bytes one task reads.");
  public static final Setting<Long> SPLIT_PROBE_WINDOW =
      declare(
          Setting.named("split_probe_window", POSITIVE_SIZE).byDefault("256kb").advanced(),
          "How much is fetched at a time in the search for a split's first record.");
  public static final Setting<Integer> MAX_SPLIT_PROBES =
      declare(
          Setting.named("max_split_probes", Input.between(1, 10_000))
              .whenUnset(Integer.MAX_VALUE, "there is no limit")
              .advanced(),
          "The most points at which one scan's text files are split. Splits widen to fit.");
  public static final Setting<String> REGION =
      declare(
          Setting.named("region", Input.region()).whenUnset("the region is discovered").advanced(),
          "The bucket's S3 region. A wrong one is an error.");

  public static final Setting<Character> DELIMITER =
      declare(
          csv("delimiter", Input.character()).whenUnset("it is detected"),
          "The character between fields. Write a tab as \\t.");
  public static final Setting<CsvMode> MODE =
      declare(
          csv("mode", Input.oneOf(CsvMode.class)).whenUnset("it is detected"),
          "Whether fields are escaped by quotes, by quotes as Spark does it, by backslashes alone, or not at all.");
  public static final Setting<Optional<Character>> QUOTE =
      declare(
          csv("quote", Input.characterOrNone()).whenUnset("mode decides").advanced(),
          "The character that encloses a field.");
  public static final Setting<Optional<Character>> ESCAPE =
      declare(
          csv("escape", Input.characterOrNone()).whenUnset("mode decides").advanced(),
          "The character that makes the next one literal.");
  public static final Setting<Boolean> HEADER_ROW =
      declare(
          csv("header_row", Input.bool())
              .whenUnset(true, "it does, but one that looks like data is an error"),
          "Whether the first record after skip_rows names the columns.");
  public static final Setting<Boolean> UNITS_ROW =
      declare(
          csv("units_row", Input.bool())
              .whenUnset(false, "it does not, and one that seems to is an error")
              .advanced(),
          "Whether the record below the header holds units or descriptions, and is skipped.");

  public static final Setting<Integer> SKIP_ROWS =
      declare(
          csv("skip_rows", Input.between(0, MAX_SKIPPED))
              .whenUnset(0, "titles above the header are detected"),
          "Records to skip at the top of each file, not counting blank and comment lines.");
  public static final Setting<Integer> SKIP_FOOTER =
      declare(
          csv("skip_footer", Input.between(0, MAX_SKIPPED)).whenUnset(0, "none are dropped"),
          "Records to drop at the end of each file, not counting blank and comment lines. Unless it is 0, a last row of totals is an error.");

  public static final Setting<String> COMMENT =
      declare(
          csv("comment", Input.matching("[^\\r\\n]*", "text on one line"))
              .whenUnset("lines above the header that start with # or // are skipped")
              .advanced(),
          "Lines that start with this are skipped. Empty text turns comments off.");
  public static final Setting<String> COLUMN_PREFIX =
      declare(
          csv("column_prefix", Input.text()).byDefault("col").advanced(),
          "What comes before the position in the name of a column that has no header.");
  public static final Setting<List<String>> NULL_VALUE =
      declare(
          csv("null_value", Input.textOrList())
              .whenUnset(
                  "an unquoted empty field is null, and so are NA and its like in typed columns"),
          "The text that stands for null, or a JSON list of such texts.");
  public static final Setting<Boolean> NULL_IF_EMPTY =
      declare(
          csv("null_if_empty", Input.bool())
              .whenUnset("it is, unless null_value is set")
              .advanced(),
          "Whether an unquoted empty field is null in a string column.");

  public static final Setting<Charset> ENCODING =
      declare(
          Setting.named("encoding", Input.charset())
              .only(CSV, TSV, NDJSON, Format.TEXT)
              .byDefault("UTF-8"),
          "The character set of files that have no byte order mark.");
  public static final Setting<Boolean> MULTI_LINE =
      declare(
          Setting.named("multi_line", Input.bool())
              .only(CSV, TSV, NDJSON)
              .whenUnset("it may, except under error_mode=permissive")
              .advanced(),
          "Whether a record may span lines. If not, a stray quote breaks only its own line.");
  public static final Setting<Trimming> TRIM_SPACES =
      declare(
          csv("trim_spaces", Input.oneOf(Trimming.class))
              .whenUnset(Trimming.FALSE, "it is detected")
              .advanced(),
          "Whether strings lose the spaces around them, or those at one end. Spaces inside quotes stay.");
  public static final Setting<MultiValueSyntax> MULTI_VALUE_SYNTAX =
      declare(
          csv("multi_value_syntax", Input.oneOf(MultiValueSyntax.class))
              .byDefault("none")
              .advanced(),
          "With brackets, a field such as [a,b] is an array.");
  public static final Setting<Long> MAX_FIELD_SIZE =
      declare(
          csv("max_field_size", Input.size(0, Long.MAX_VALUE, "a size"))
              .byDefault("10mb")
              .advanced(),
          "The longest field; 0 sets no limit.");
  public static final Setting<Boolean> PAD_SHORT_ROWS =
      declare(
          csv("pad_short_rows", Input.bool()).byDefault("false").advanced(),
          "Whether a row with too few fields ends in nulls and is not malformed.");
  public static final Setting<Boolean> SKIP_EMPTY_ROWS =
      declare(
          csv("skip_empty_rows", Input.bool())
              .whenUnset(true, "it is, except in a file of one column or one that Spark wrote")
              .advanced(),
          "Whether a record made only of delimiters, or a blank line in a file of one column, is left out.");
  public static final Setting<Character> DECIMAL_SEPARATOR =
      declare(
          csv("decimal_separator", Input.choice(new TreeMap<>(Map.of(".", '.', ",", ','))))
              .whenUnset("it is detected")
              .advanced(),
          "The character before a number's fraction. The other one then groups thousands.");

  public static final Setting<DateFormat> DATETIME_FORMAT =
      declare(
          Setting.named("datetime_format", Input.nonEmptyText().map(DateFormat::parse))
              .only(CSV, TSV, NDJSON)
              .whenUnset("ISO 8601 is read, and common layouts where the values prove one"),
          "How dates and times are written: a java.time pattern or a built-in name. Join several with ||.");
  public static final Setting<Boolean> INFER_TYPES =
      declare(
          csv("infer_types", Input.bool()).byDefault("true").advanced(),
          "Whether columns that are not declared get types, or are all strings.");

  public static final Setting<Boolean> PRIMITIVES_AS_STRING =
      declare(
          Setting.named("primitives_as_string", Input.bool())
              .only(NDJSON)
              .byDefault("false")
              .advanced(),
          "Whether every value that is not declared, and is no array or object, is a string.");

  public static final Setting<Long> SCHEMA_SAMPLE_SIZE =
      declare(
          Setting.named("schema_sample_size", Input.atLeast(1).or("all", Long.MAX_VALUE))
              .only(CSV, TSV, NDJSON)
              .whenUnset(
                  "it reads at least 16 MiB and 40,000 records (20,000 of NDJSON), and all of an NDJSON dataset of up to 256 MiB")
              .advanced(),
          "How many records inference reads, shared among the files.");

  public static final Setting<Double> SCHEMA_SAMPLE_RATIO =
      declare(
          Setting.named("schema_sample_ratio", Input.ratio())
              .only(CSV, TSV, NDJSON)
              .byDefault("0.0")
              .advanced(),
          "The share of each inspected file that inference reads, if that is more than its sample.");
  public static final Setting<Long> SEGMENT_SIZE =
      declare(
          Setting.named(
                  "segment_size", Input.size(64 << 10, Long.MAX_VALUE, "a size of at least 64kb"))
              .only(NDJSON)
              .byDefault("4mb")
              .advanced(),
          "The smallest split made while target_split_size is unset.");
  public static final Setting<String> RECORDS_PATH =
      declare(
          Setting.named("records_path", Input.nonEmptyText()).only(NDJSON),
          "The dotted path of an array whose elements are the rows.");

  public static final Setting<Boolean> NULL_MISMATCHED_COLUMNS =
      declare(
          Setting.named("null_mismatched_columns", Input.bool())
              .only(PARQUET)
              .byDefault("true")
              .advanced(),
          "Under first_file_wins, whether a column that does not fit the first file's type is null for its file, or holds bad values.");

  public static final Setting<RebaseMode> DATETIME_REBASE_MODE =
      declare(
          Setting.named("datetime_rebase_mode", Input.oneOf(RebaseMode.class))
              .only(PARQUET)
              .whenUnset("the Spark session decides")
              .advanced(),
          "The calendar of old dates and timestamps where the footer names none: legacy is Julian before 1582, corrected is Gregorian, and exception refuses them.");
  public static final Setting<RebaseMode> INT96_REBASE_MODE =
      declare(
          Setting.named("int96_rebase_mode", Input.oneOf(RebaseMode.class))
              .only(PARQUET)
              .whenUnset("the Spark session decides")
              .advanced(),
          "The same for timestamps that are stored as INT96.");

  /** The manual and the form show the settings in this order. */
  public static final List<Setting<?>> ALL = List.copyOf(DECLARED);

  private Settings() {}

  private static <T> Setting.Builder<T> csv(String key, Input<T> input) {
    return Setting.named(key, input).only(CSV, TSV);
  }

  private static <T> Setting<T> declare(Setting.Builder<T> declaration, String help) {
    Setting<T> setting = declaration.help(help);
    DECLARED.add(setting);
    return setting;
  }
}
