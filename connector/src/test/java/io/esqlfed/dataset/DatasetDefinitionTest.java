package io.esqlfed.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import io.esqlfed.discovery.Exclusions;
import io.esqlfed.schema.Mappings;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetDefinitionTest {
  private static final String ORDERS =
      """
      {"data_source": "lake", "resource": "s3://shop/orders/**/*.csv.gz", "description": "Orders",
       "settings": {"error_mode": "SKIP_ROW", "max_errors": 10, "header_row": "false",
                    "max_error_ratio": 0.25, "file_exclusions": ["old/**"]},
       "mappings": {"properties": {"at": {"type": "date", "path": "col1"}}}}""";

  private static JsonNode json(String text) {
    return Json.parse("definition", text);
  }

  private static SettingException refusal(String definition) {
    return catchThrowableOfType(
        SettingException.class, () -> DatasetDefinition.of(Map.of("definition", definition)));
  }

  @Test
  void readsBackAsItWasWritten() {
    assertThat(DatasetDefinition.parse(json(ORDERS)).toJson()).isEqualTo(json(ORDERS));
  }

  @Test
  void optionsAndJsonMakeTheSameDefinition() {
    DatasetDefinition fromOptions =
        DatasetDefinition.of(
            Map.of(
                "data_source", "lake",
                "Resource", "s3://shop/orders/**/*.csv.gz",
                "description", "Orders",
                "ERROR_MODE", "SKIP_ROW",
                "max_errors", "10",
                "header_row", "false",
                "max_error_ratio", "0.25",
                "file_exclusions", "[ \"old/**\" ]",
                "mappings", json(ORDERS).get("mappings").toString()));

    assertThat(fromOptions)
        .isEqualTo(DatasetDefinition.parse(json(ORDERS)))
        .hasSameHashCodeAs(DatasetDefinition.parse(json(ORDERS)));
    assertThat(fromOptions.get(Settings.ERROR_MODE)).isEqualTo(ErrorMode.SKIP_ROW);
    assertThat(fromOptions.get(Settings.FILE_EXCLUSIONS))
        .isEqualTo(Exclusions.of(List.of("old/**")));
  }

  @Test
  void survivesSerialization() {
    DatasetDefinition definition = DatasetDefinition.parse(json(ORDERS));

    assertThat(SerializationUtils.roundtrip(definition)).isEqualTo(definition);
  }

  @Test
  void optionsOverrideTheDefinitionBeforeItIsChecked() {
    String conflicting = "{\"resource\": \"a.csv\", \"settings\": {\"max_errors\": 3}}";

    DatasetDefinition definition =
        DatasetDefinition.of(
            Map.of("definition", conflicting, "error_mode", "null_field", "resource", "b.csv"));

    assertThat(definition.resource()).isEqualTo("b.csv");
    assertThat(definition.get(Settings.MAX_ERRORS)).isEqualTo(3);
  }

  @Test
  void aChangeSetsAndRemovesAndLeavesTheRest() {
    DatasetDefinition changed =
        DatasetDefinition.parse(json(ORDERS))
            .changed(Map.of("delimiter", ";"), Set.of("max_errors", "mappings", "description"));

    assertThat(changed.settings().asText())
        .containsOnlyKeys(
            "error_mode", "header_row", "max_error_ratio", "file_exclusions", "delimiter");
    assertThat(changed.mappings()).isEqualTo(Mappings.NONE);
    assertThat(changed.description()).isEmpty();
  }

  @Test
  void anOrderOfFilesSelectsTheFirstFile() {
    DatasetDefinition plain = DatasetDefinition.of(Map.of("resource", "d"));

    assertThat(plain.schemaResolution()).isEqualTo(SchemaResolution.UNION_BY_NAME);
    assertThat(plain.changed(Map.of("file_order", "desc"), Set.of()).schemaResolution())
        .isEqualTo(SchemaResolution.FIRST_FILE_WINS);
  }

  @Test
  void autoAndNullLeaveASettingUnset() {
    DatasetDefinition definition =
        DatasetDefinition.parse(
            json("{\"resource\": \"d\", \"settings\": {\"format\": \"Auto\", \"mode\": null}}"));

    assertThat(definition.find(Settings.FORMAT)).isEmpty();
    assertThat(definition.isSet(Settings.MODE)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          []                                                       | definition  | JSON object
          {"resource": "d"} x                                      | definition  | not valid JSON
          {"resource": "d", "resource": "e"}                       | definition  | Duplicate
          {"resource": " "}                                        | resource    | needs a resource
          {"resource": ["a", "b"]}                                 | resource    | must be a string
          {"resource": "d", "setings": {}}                         | setings     | settings
          {"resource": "d", "settings": []}                        | settings    | JSON object
          {"resource": "d", "settings": {"null_value": ["x", 1]}}  | null_value  | must be text
          {"resource": "d", "mappings": {"dynamic": false}}        | mappings    | at least one column
          {"resource": "*********(redacted)"}                      | definition  | Spark redacted
          """)
  void refusesAMalformedDefinition(String definition, String key, String words) {
    SettingException refusal = refusal(definition);

    assertThat(refusal).hasMessageContaining(words);
    assertThat(refusal.keys()).containsExactly(key);
  }

  @Test
  void aDescriptionHoldsAThousandCharacters() {
    String longest = "😀".repeat(1000);

    assertThat(DatasetDefinition.of(Map.of("resource", "d", "description", longest)).description())
        .contains(longest);
    assertThatThrownBy(
            () -> DatasetDefinition.of(Map.of("resource", "d", "description", longest + "!")))
        .hasMessageContaining("description has 1001 characters");
  }
}
