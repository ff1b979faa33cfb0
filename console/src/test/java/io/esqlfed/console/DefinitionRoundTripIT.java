package io.esqlfed.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.e2e.SparkExtension;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that {@code describe --definition} preserves every setting. */
class DefinitionRoundTripIT {
  private static final String CSV =
      """
      {"data_source": "default", "resource": "s3://shop/{a,b}/**/*.csv.gz,s3://shop/c d/é.csv",
       "description": "Say \\"when\\"\\nand where",
       "settings": {
         "format": "csv", "file_exclusions": ["old/**", "**/*.tmp"],
         "partition_detection": "template", "partition_path": "{site}/{year}",
         "partition_spec": "year(at), lag(at, 15m)", "partition_sample_size": 50,
         "schema_resolution": "first_file_wins", "file_sort_by": "mtime", "file_order": "desc",
         "schema_max_fields": 20, "unknown_fields": "ignore", "error_mode": "null_field",
         "max_errors": 10, "max_error_ratio": 0.125, "target_split_size": "8mb",
         "split_probe_window": "1kb", "max_split_probes": "40", "region": "eu-west-1",
         "delimiter": "\\t", "mode": "quoted", "quote": "~", "escape": "\\\\", "header_row": false,
         "skip_rows": 2, "skip_footer": 1, "units_row": false, "time_zone": "Europe/Oslo",
         "comment": "--", "column_prefix": "", "null_value": "\\\\N;",
         "encoding": "windows-1252", "trim_spaces": true, "multi_value_syntax": "brackets",
         "max_field_size": 0, "pad_short_rows": true, "skip_empty_rows": false,
         "decimal_separator": ",", "datetime_format": "dd.MM.yyyy||epoch_second",
         "schema_sample_size": "all", "null_if_empty": true, "infer_types": false},
       "mappings": {"dynamic": false, "properties": {
         "at": {"type": "date", "path": "0", "format": "epoch_millis"},
         "total": {"type": "decimal(12,2)", "path": "1", "notation": "decimal_comma",
           "nullable": false}}}}""";
  private static final String NDJSON =
      """
      {"data_source": "default", "resource": "/trail/*.json",
       "settings": {"segment_size": "64kb", "records_path": "a.Records", "flatten": true,
         "primitives_as_string": true, "file_name_filter": "a*", "subfolders": "partitions",
         "modified_after": "2026-01-01", "modified_before": "2026-03-01T10:00:00Z",
         "base_path": "/trail", "multi_line": false, "schema_sample_ratio": 0.5,
         "rescued_column": "r", "corrupt_record_column": "c", "permissive_column": "p",
         "file_column": "f", "damaged_files": "skip", "schema_location": "/schemas/trail",
         "max_files_per_trigger": 5, "max_bytes_per_trigger": "1gb",
         "include_existing_files": false, "changed_files": "reread",
         "index_location": "/indexes/trail", "use_index": false}}""";
  private static final String PARQUET =
      """
      {"data_source": "default", "resource": "/old/*.parquet",
       "settings": {"table_folders": "read", "datetime_rebase_mode": "legacy",
         "int96_rebase_mode": "corrected", "null_mismatched_columns": false}}""";

  @RegisterExtension final SparkExtension spark = new SparkExtension();

  @Test
  void theSamplesHoldEverySetting() {
    assertThat(
            Stream.of(CSV, NDJSON, PARQUET)
                .flatMap(
                    text ->
                        DatasetDefinition.parse(json(text)).settings().asText().keySet().stream()))
        .containsExactlyInAnyOrderElementsOf(Settings.ALL.stream().map(Setting::key).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {CSV, NDJSON, PARQUET})
  void aCopyOfACopyIsTheOriginal(String original) {
    assertThat(json(storeAndDescribe("second", storeAndDescribe("first", original))))
        .isEqualTo(json(original));
  }

  private String storeAndDescribe(String name, String definition) {
    run(
        "sql",
        "CREATE TABLE " + name + " USING esqlfed OPTIONS (definition r'" + definition + "')");
    return run("describe", name, "--definition");
  }

  private String run(String... arguments) {
    return CommandResult.of(spark.folder(), "", false, arguments).results();
  }

  private static JsonNode json(String text) {
    return Json.parse("definition", text);
  }
}
