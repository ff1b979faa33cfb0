package io.esqlfed.dataset;

import io.esqlfed.setting.Format;
import io.esqlfed.setting.SettingValues;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the delimiter, quote and escape that the settings fix. A file's head may add others. */
public record CsvCharacters(
    Optional<Character> delimiter, Optional<Character> quote, Optional<Character> escape) {
  /** Takes the defaults from the format, unless that is not known yet. */
  public static CsvCharacters of(SettingValues values, @Nullable Format format) {
    Optional<Character> usual = Optional.ofNullable(format == null ? null : format.delimiter);
    CsvMode mode = values.find(Settings.MODE).orElse(null);
    boolean brackets = values.get(Settings.MULTI_VALUE_SYNTAX) == MultiValueSyntax.BRACKETS;
    boolean quotes =
        mode == null
            ? brackets || usual.equals(Optional.of(','))
            : mode == CsvMode.QUOTED || mode == CsvMode.SPARK;
    boolean escapes = mode != null && mode != CsvMode.PLAIN;
    return new CsvCharacters(
        values.find(Settings.DELIMITER).or(() -> usual),
        values.find(Settings.QUOTE).orElse(Optional.ofNullable(quotes ? '"' : null)),
        values.find(Settings.ESCAPE).orElse(Optional.ofNullable(escapes ? '\\' : null)));
  }
}
