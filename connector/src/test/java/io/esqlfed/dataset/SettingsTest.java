package io.esqlfed.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.esqlfed.setting.Format;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  /** Defines a dataset from space-separated {@code key=value} pairs, over a folder by default. */
  private static DatasetDefinition define(String settings) {
    Map<String, String> options = new HashMap<>(Map.of("resource", "folder"));
    for (String setting : settings.split(" +", -1)) {
      String[] parts = setting.split("=", 2);
      options.put(parts[0], parts[1]);
    }
    return DatasetDefinition.of(options);
  }

  static Stream<Setting<?>> settingsWithAListedDefault() {
    return Settings.ALL.stream().filter(setting -> !setting.listedDefault().isEmpty());
  }

  @ParameterizedTest
  @MethodSource("settingsWithAListedDefault")
  void noCodeCanTellAListedDefaultFromAnUnsetSetting(Setting<?> setting) {
    DatasetDefinition written = define(setting.key() + "=" + setting.listedDefault());

    assertThat(written.isSet(setting)).isFalse();
    assertThat(written.find(setting)).isEmpty();
    assertThat(written.settings().asText()).containsEntry(setting.key(), setting.listedDefault());
  }

  @Test
  void aValueIsParsedOnceAndSurvivesTheWayToATask() {
    DatasetDefinition definition = define("partition_spec=year(t) encoding=latin1");

    assertThat(definition.get(Settings.PARTITION_SPEC))
        .isSameAs(definition.get(Settings.PARTITION_SPEC));
    assertThat(SerializationUtils.clone(definition).get(Settings.ENCODING)).isEqualTo(ISO_8859_1);
  }

  private static SettingException refusal(String settings) {
    return catchThrowableOfType(SettingException.class, () -> define(settings));
  }

  @ParameterizedTest
  @CsvSource({
    "delimter, delimiter",
    "headers, header",
    "inferschemas, inferSchema",
    "max_error, max_errors",
    "mapping, mappings",
    "inspct, inspect",
    "errormode, error_mode"
  })
  void suggestsTheNearestName(String typed, String meant) {
    assertThat(refusal(typed + "=x"))
        .hasMessageContainingAll(typed.toLowerCase(Locale.ROOT), "Did you mean '" + meant + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "format=xml",
        "header_row=yes",
        "header_row=",
        "skip_rows=-1",
        "skip_rows=1001",
        "skip_rows=1.5",
        "partition_sample_size=0",
        "partition_sample_size=10000001",
        "schema_max_fields=0",
        "schema_max_fields=100001",
        "max_errors=-1",
        "max_errors=9223372036854775808",
        "max_error_ratio=1.01",
        "max_error_ratio=-0.1",
        "max_error_ratio=NaN",
        "target_split_size=0",
        "target_split_size=-1mb",
        "target_split_size=4xb",
        "target_split_size=999999999999gb",
        "max_split_probes=0",
        "max_split_probes=10001",
        "segment_size=63kb",
        "schema_sample_size=0",
        "max_field_size=-1",
        "delimiter=||",
        "delimiter=",
        "delimiter=\n",
        "delimiter=§",
        "delimiter=none",
        "quote=ab",
        "escape=\r",
        "comment=a\nb",
        "encoding=klingon",
        "encoding=?",
        "decimal_separator=;",
        "region=eu/west",
        "records_path=",
        "file_exclusions=old/**",
        "file_exclusions=[1]",
        "file_exclusions=[\"[a\"]",
        "datetime_format=yyyy-bb",
        "partition_path={a}x",
        "partition_spec=week(ts)",
        "null_value=*********(redacted)"
      })
  void refusesABadValueByItsKey(String setting) {
    String key = setting.substring(0, setting.indexOf('='));

    assertThat(refusal(setting)).hasMessageContaining(key);
    assertThat(refusal(setting).keys()).containsExactly(key);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          partition_detection=template                         | partition_path partition_detection
          partition_detection=hive partition_path={a}          | partition_path partition_detection
          partition_detection=none partition_path={a}          | partition_path partition_detection
          partition_detection=none partition_spec=year(t)      | partition_spec partition_detection
          partition_path={y} partition_spec=year(t)            | partition_spec partition_path
          schema_resolution=strict file_sort_by=name           | file_sort_by schema_resolution
          schema_resolution=union_by_name file_order=asc       | file_order schema_resolution
          max_errors=0                                         | max_errors error_mode
          error_mode=fail_fast max_errors=1 max_error_ratio=1  | max_errors max_error_ratio error_mode
          split_probe_window=5mb                               | split_probe_window max_split_probes
          split_probe_window=1mb max_split_probes=4097         | split_probe_window max_split_probes
          mode=escaped quote='                                 | quote mode
          delimiter=' quote='                                  | delimiter quote
          format=csv delimiter="                               | delimiter quote
          resource=a.csv quote=,                               | delimiter quote
          mode=quoted delimiter=\\\\                           | delimiter escape
          resource=a.csv quote=' mode=quoted delimiter='        | delimiter quote
          multi_value_syntax=brackets mode=plain               | multi_value_syntax mode
          multi_value_syntax=brackets quote=none               | multi_value_syntax quote
          format=parquet datetime_format=date                  | datetime_format format
          resource=*.JSONL.gz delimiter=; skip_rows=1          | delimiter skip_rows format
          resource=a.tsv,b.tsv records_path=Records            | records_path format
          """)
  void refusesAConflictNamingEverySetting(String settings, String involved) {
    String[] keys = involved.split(" ", -1);

    assertThat(refusal(settings)).hasMessageContainingAll(keys);
    assertThat(refusal(settings).keys()).containsExactly(keys);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "partition_path={year}/{site} partition_spec=year(t),site",
        "partition_detection=hive partition_spec=year(t)",
        "schema_resolution=first_file_wins file_sort_by=mtime file_order=desc",
        "error_mode=null_field max_errors=0 max_error_ratio=1.0",
        "split_probe_window=1mb max_split_probes=4096",
        "error_mode=skip_row max_errors=9223372036854775807",
        "mode=escaped quote=none",
        "resource=a.csv mode=plain delimiter=\"",
        "resource=a.csv delimiter=\\",
        "resource=a.tsv quote=,",
        "resource=a.tsv multi_value_syntax=brackets",
        "mode=plain quote=' multi_value_syntax=brackets",
        "format=csv resource=*.log delimiter=;",
        "null_value= comment= column_prefix= max_field_size=0 skip_rows=1000"
      })
  void acceptsWhatOnlyLooksLikeAConflict(String settings) {
    assertThat(refusal(settings)).isNull();
  }

  @Test
  void checksTheFormatOnceTheFilesShowIt() {
    DatasetDefinition definition = define("delimiter=;");

    definition.checkFor(Format.TSV);
    assertThatThrownBy(() -> definition.checkFor(Format.PARQUET))
        .hasMessageContainingAll("parquet", "delimiter");
  }

  @Test
  void readsEscapesAndKeywordsInAnyCase() {
    DatasetDefinition definition =
        define(
            "delimiter=\\t escape=\\\\ quote=NONE schema_sample_size=All encoding=latin1 trim_spaces=TRUE");

    assertThat(definition.get(Settings.DELIMITER)).isEqualTo('\t');
    assertThat(definition.get(Settings.ESCAPE)).contains('\\');
    assertThat(definition.get(Settings.QUOTE)).isEmpty();
    assertThat(definition.find(Settings.SCHEMA_SAMPLE_SIZE).orElseThrow())
        .isEqualTo(Long.MAX_VALUE);
    assertThat(definition.get(Settings.ENCODING)).isEqualTo(ISO_8859_1);
    assertThat(definition.get(Settings.TRIM_SPACES)).isEqualTo(Trimming.TRUE);
  }
}
