package io.esqlfed.index;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.FileFormat;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * Spells out all that decides how a file is read, but for its columns. An entry counts only where
 * the text is the same.
 *
 * @param inference decides the schema that is inferred from a file
 * @param scan adds what one file's inference can change in the reading of others
 */
public record ReadingSettings(String inference, String scan) implements Serializable {
  /** Raise this whenever a change makes some text read as other rows, types or errors. */
  private static final int READER_VERSION = 1;

  /** These choose files, divide work or judge a whole scan. Any other setting affects reading. */
  private static final Set<Setting<?>> NEUTRAL =
      Set.of(
          Settings.FORMAT,
          Settings.FILE_EXCLUSIONS,
          Settings.FILE_NAME_FILTER,
          Settings.MODIFIED_AFTER,
          Settings.MODIFIED_BEFORE,
          Settings.SUBFOLDERS,
          Settings.TABLE_FOLDERS,
          Settings.PARTITION_SPEC,
          Settings.PARTITION_SAMPLE_SIZE,
          Settings.FLATTEN,
          Settings.FILE_COLUMN,
          Settings.DAMAGED_FILES,
          Settings.MAX_ERRORS,
          Settings.MAX_ERROR_RATIO,
          Settings.SCHEMA_LOCATION,
          Settings.INDEX_LOCATION,
          Settings.USE_INDEX,
          Settings.MAX_FILES_PER_TRIGGER,
          Settings.MAX_BYTES_PER_TRIGGER,
          Settings.INCLUDE_EXISTING_FILES,
          Settings.CHANGED_FILES,
          Settings.TARGET_SPLIT_SIZE,
          Settings.SPLIT_PROBE_WINDOW,
          Settings.MAX_SPLIT_PROBES,
          Settings.SEGMENT_SIZE,
          Settings.REGION,
          Settings.SCHEMA_SAMPLE_SIZE,
          Settings.SCHEMA_SAMPLE_RATIO);

  /** The context is the dataset's before inference added to it. */
  public static ReadingSettings of(DatasetContext given, ScanSpec spec) {
    ObjectNode scan = Json.object();
    scan.set(
        "escaped_headers", spec.context().definition().mappings().toJson().get("escaped_headers"));
    // Decimal commas in one column make a point ambiguous in the others.
    spec.columns().stream()
        .flatMap(column -> column.valueFormats().entrySet().stream())
        .filter(format -> format.getValue() == ValueFormat.DECIMAL_COMMA)
        .map(format -> format.getKey().toString())
        .distinct()
        .sorted()
        .forEach(scan.putArray("decimal_commas")::add);
    return new ReadingSettings(ofInference(given, spec.format()), scan.toString());
  }

  static String ofInference(DatasetContext given, Format format) {
    DatasetContext context = given.forFormat(format);
    DatasetDefinition definition = context.definition();
    FileFormat reader = FileFormat.of(format, context);
    ObjectNode json =
        Json.object()
            .put("reader_version", READER_VERSION)
            .put("format", format.label())
            .put("nests", reader.nests())
            .put("case_sensitive", context.names() == NameMatching.EXACT)
            .put("max_fields", reader.maxFields())
            .put("max_record_size", context.limits().maxRecordSize())
            .put("max_nesting_depth", context.limits().maxNestingDepth());
    Map<String, String> texts = definition.settings().asText();
    ObjectNode settings = json.putObject("settings");
    Settings.ALL.stream()
        .filter(setting -> definition.isSet(setting) && !NEUTRAL.contains(setting))
        .map(Setting::key)
        .sorted()
        .forEach(key -> settings.put(key, texts.get(key)));
    return json.set("mappings", definition.mappings().toJson()).toString();
  }
}
