package io.esqlfed.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.esqlfed.catalog.source.SourceSettings;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the manual's tables in step with the declarations. A failure shows the rows to paste. */
class SettingsManualTest {
  @ParameterizedTest
  @CsvSource({
    "Every format, CSV TSV NDJSON PARQUET TEXT",
    "Text formats, CSV TSV NDJSON TEXT",
    "Text with fields, CSV TSV NDJSON",
    "CSV and TSV, CSV TSV",
    "NDJSON, NDJSON",
    "Parquet, PARQUET"
  })
  void aSectionListsTheSettingsOfItsFormats(String heading, String formats) throws IOException {
    Set<Format> wanted =
        Arrays.stream(formats.split(" ", -1)).map(Format::valueOf).collect(Collectors.toSet());
    List<Setting<?>> settings =
        Settings.ALL.stream().filter(setting -> setting.formats().equals(wanted)).toList();

    assertThat(table("settings.md", heading)).isEqualTo(rows(settings));
  }

  @Test
  void noSettingFallsBetweenTheSections() throws IOException {
    assertThat(Files.readString(Path.of("docs/settings.md")))
        .contains(Settings.ALL.stream().map(SettingsManualTest::row).toList());
  }

  @Test
  void listsTheLimits() throws IOException {
    assertThat(table("settings.md", "Limits")).isEqualTo(rows(Limits.ALL));
  }

  @Test
  void listsTheSettingsOfADataSource() throws IOException {
    assertThat(table("catalog.md", "Data sources")).isEqualTo(rows(SourceSettings.ALL));
  }

  /** Returns the body of the first table under a heading. */
  private static String table(String page, String heading) throws IOException {
    return Files.readAllLines(Path.of("docs", page)).stream()
        .dropWhile(line -> !line.equals("## " + heading))
        .dropWhile(line -> !line.startsWith("|---"))
        .skip(1)
        .takeWhile(line -> line.startsWith("|"))
        .collect(Collectors.joining("\n"));
  }

  private static String rows(List<Setting<?>> settings) {
    return settings.stream().map(SettingsManualTest::row).collect(Collectors.joining("\n"));
  }

  private static String row(Setting<?> setting) {
    String values = setting.input().expected().replace("one of ", "").replace('\'', '`');
    String meaning =
        setting.help()
            + (setting.whenUnset().isEmpty()
                ? ""
                : " While this is unset, " + setting.whenUnset() + ".");
    return Stream.of("`" + setting.key() + "`", setting.listedDefault(), values, meaning)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }
}
