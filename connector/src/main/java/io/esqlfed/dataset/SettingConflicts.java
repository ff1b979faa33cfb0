package io.esqlfed.dataset;

import static io.esqlfed.dataset.Settings.DELIMITER;
import static io.esqlfed.dataset.Settings.ERROR_MODE;
import static io.esqlfed.dataset.Settings.ESCAPE;
import static io.esqlfed.dataset.Settings.FILE_ORDER;
import static io.esqlfed.dataset.Settings.FILE_SORT_BY;
import static io.esqlfed.dataset.Settings.FORMAT;
import static io.esqlfed.dataset.Settings.HEADER_ROW;
import static io.esqlfed.dataset.Settings.MAX_ERRORS;
import static io.esqlfed.dataset.Settings.MAX_ERROR_RATIO;
import static io.esqlfed.dataset.Settings.MAX_SPLIT_PROBES;
import static io.esqlfed.dataset.Settings.MODE;
import static io.esqlfed.dataset.Settings.MULTI_VALUE_SYNTAX;
import static io.esqlfed.dataset.Settings.PARTITION_DETECTION;
import static io.esqlfed.dataset.Settings.PARTITION_PATH;
import static io.esqlfed.dataset.Settings.PARTITION_SPEC;
import static io.esqlfed.dataset.Settings.QUOTE;
import static io.esqlfed.dataset.Settings.SCHEMA_RESOLUTION;
import static io.esqlfed.dataset.Settings.SPLIT_PROBE_WINDOW;
import static io.esqlfed.dataset.Settings.UNITS_ROW;

import io.esqlfed.partition.PartitionDetection;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingErrors;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.setting.UserText;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses settings that are each valid but make no sense together, or for the format. */
record SettingConflicts(SettingValues values, SettingErrors errors) {
  private static final long MAX_PROBED_BYTES = 4L << 30;
  private static final int ASSUMED_PROBES = 1000;

  /** Checks the rules that hold for every format. */
  void check() {
    Stream.<Runnable>of(
            this::checkPartitions,
            this::checkFileOrder,
            this::checkErrorLimits,
            this::checkProbes,
            this::checkQuoting,
            () -> checkCharactersDiffer(null),
            this::checkUnitsRow,
            this::checkRescue)
        .forEach(errors::checkCombination);
  }

  void checkFor(Format format) {
    errors.checkCombination(() -> refuseUnused(format));
    errors.checkCombination(() -> checkCharactersDiffer(format));
  }

  private void checkRescue() {
    if (values.isSet(Settings.RESCUED_COLUMN)) {
      refuseTogether(Settings.UNKNOWN_FIELDS, Settings.RESCUED_COLUMN);
    }
  }

  private void checkUnitsRow() {
    if (values.get(UNITS_ROW) && !values.get(HEADER_ROW)) {
      refuseTogether(UNITS_ROW, HEADER_ROW);
    }
  }

  private void refuseUnused(Format format) {
    List<String> unused =
        Settings.ALL.stream()
            .filter(
                setting ->
                    !setting.formats().contains(format)
                        && values.asText().containsKey(setting.key()))
            .map(Setting::key)
            .toList();
    if (!unused.isEmpty()) {
      throw new SettingException(
          "The format %s has no use for %s".formatted(format.label(), String.join(", ", unused)),
          Stream.concat(unused.stream(), Stream.of(FORMAT.key())).toArray(String[]::new));
    }
  }

  private void checkPartitions() {
    PartitionDetection detection = values.get(PARTITION_DETECTION);
    if (detection == PartitionDetection.TEMPLATE && !values.isSet(PARTITION_PATH)) {
      throw new SettingException(
          "partition_detection=template needs partition_path", PARTITION_PATH, PARTITION_DETECTION);
    }
    if (detection == PartitionDetection.HIVE || detection == PartitionDetection.NONE) {
      refuseTogether(PARTITION_PATH, PARTITION_DETECTION);
    }
    if (detection == PartitionDetection.NONE) {
      refuseTogether(PARTITION_SPEC, PARTITION_DETECTION);
    }
    if (values.isSet(PARTITION_SPEC) && values.isSet(PARTITION_PATH)) {
      Collection<String> placeholders = values.find(PARTITION_PATH).orElseThrow().keys();
      for (String key : values.get(PARTITION_SPEC).keys()) {
        if (!placeholders.contains(key)) {
          throw new SettingException(
              "partition_spec binds the key '%s', but partition_path has only %s"
                  .formatted(key, String.join(", ", placeholders)),
              PARTITION_SPEC,
              PARTITION_PATH);
        }
      }
    }
  }

  private void checkFileOrder() {
    if (values
        .find(SCHEMA_RESOLUTION)
        .filter(r -> r != SchemaResolution.FIRST_FILE_WINS)
        .isPresent()) {
      refuseWithout(SCHEMA_RESOLUTION, "first_file_wins", FILE_SORT_BY, FILE_ORDER);
    }
  }

  private void checkErrorLimits() {
    if (values.get(ERROR_MODE) == ErrorMode.FAIL_FAST
        && !values.isSet(Settings.CORRUPT_RECORD_COLUMN)) {
      refuseWithout(ERROR_MODE, "skip_row or null_field", MAX_ERRORS, MAX_ERROR_RATIO);
    }
  }

  private void checkProbes() {
    int probes = values.find(MAX_SPLIT_PROBES).orElse(ASSUMED_PROBES);
    if (values.get(SPLIT_PROBE_WINDOW) > MAX_PROBED_BYTES / probes) {
      throw new SettingException(
          "split_probe_window times max_split_probes (%d%s) must be at most 4gb"
              .formatted(probes, values.isSet(MAX_SPLIT_PROBES) ? "" : " while unset"),
          SPLIT_PROBE_WINDOW,
          MAX_SPLIT_PROBES);
    }
  }

  private void checkQuoting() {
    if (values.find(MODE).equals(Optional.of(CsvMode.ESCAPED))
        && values.find(QUOTE).flatMap(quote -> quote).isPresent()) {
      refuseTogether(QUOTE, MODE);
    }
    if (values.get(MULTI_VALUE_SYNTAX) == MultiValueSyntax.BRACKETS
        && CsvCharacters.of(values, null).quote().isEmpty()) {
      Setting<?> cause = values.isSet(QUOTE) ? QUOTE : MODE;
      throw new SettingException(
          "multi_value_syntax=brackets needs quoting, which " + withValue(cause) + " turns off",
          MULTI_VALUE_SYNTAX,
          cause);
    }
  }

  private void checkCharactersDiffer(@Nullable Format format) {
    var characters = CsvCharacters.of(values, format);
    refuseSame(DELIMITER, characters.delimiter(), QUOTE, characters.quote());
    refuseSame(DELIMITER, characters.delimiter(), ESCAPE, characters.escape());
    refuseSame(ESCAPE, characters.escape(), QUOTE, characters.quote());
  }

  private static void refuseSame(
      Setting<?> first, Optional<Character> value, Setting<?> second, Optional<Character> other) {
    if (value.isPresent() && value.equals(other)) {
      String advice = first == ESCAPE ? ". A doubled quote is understood with escape=none" : "";
      throw new SettingException(
          "%s and %s must differ, but both are '%s'%s"
              .formatted(first, second, UserText.shown(value.get().toString()), advice),
          first,
          second);
    }
  }

  /** Refuses any {@code dependents} that are set, as they require that value of {@code needed}. */
  private void refuseWithout(Setting<?> needed, String value, Setting<?>... dependents) {
    List<String> keys = Arrays.stream(dependents).filter(values::isSet).map(Setting::key).toList();
    if (!keys.isEmpty()) {
      throw new SettingException(
          "%s cannot be used with %s; set %s to %s"
              .formatted(String.join(" and ", keys), withValue(needed), needed, value),
          Stream.concat(keys.stream(), Stream.of(needed.key())).toArray(String[]::new));
    }
  }

  private void refuseTogether(Setting<?> setting, Setting<?> other) {
    if (values.isSet(setting)) {
      throw new SettingException(
          setting + " cannot be used with " + withValue(other), setting, other);
    }
  }

  private String withValue(Setting<?> setting) {
    String text = values.asText().get(setting.key());
    return setting + "=" + Input.word(text != null ? text : setting.defaultValue().toString());
  }
}
