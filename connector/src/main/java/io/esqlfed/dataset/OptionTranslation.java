package io.esqlfed.dataset;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Input;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingErrors;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.setting.UserText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns reader options into settings. Spark's names get Spark's meaning, and every bad option is
 * reported in one error. {@link SparkOption} holds the rule for each of Spark's names.
 */
final class OptionTranslation {
  /** These options are not settings, but are suggested as corrections of a mistyped name. */
  private static final List<String> OTHER_OPTIONS =
      List.of(
          "resource",
          "mappings",
          "definition",
          "data_source",
          "description",
          "inspect",
          "checkpoint_location",
          "dataset",
          "catalog_location");

  private final Map<String, String> options;
  private final @Nullable Format format;
  private final Map<String, @Nullable String> settings = new LinkedHashMap<>();
  private final Map<String, String> implied = new LinkedHashMap<>();
  private final Map<String, String> givenAs = new HashMap<>();

  private String current = "";

  private OptionTranslation(Map<String, String> options, @Nullable Format format) {
    this.options = options;
    this.format = format;
  }

  /**
   * Applies options, whose keys are in lower case, to a definition's settings.
   *
   * @param format is the files' format, or null if that is not known
   * @param errors receives the error of each option that is left out
   */
  static void apply(
      Map<String, String> options,
      @Nullable Format format,
      ObjectNode settings,
      SettingErrors errors) {
    var translation = new OptionTranslation(options, format);
    options.forEach((key, value) -> errors.check(() -> translation.translate(key, value)));
    translation.settings.forEach(settings::put);
    translation.implied.forEach(
        (key, value) -> {
          if (!settings.hasNonNull(key)) {
            settings.put(key, value);
          }
        });
  }

  /** Returns the setting of that name, or fails and suggests what may have been meant. */
  static Setting<?> setting(String key) {
    return SettingValues.declaration(
        key,
        Settings.ALL,
        Stream.concat(OTHER_OPTIONS.stream(), SparkOption.honouredNames()).toList());
  }

  private void translate(String key, @Nullable String value) {
    SparkOption spark = SparkOption.named(key).orElse(null);
    current = spark == null ? key : spark.name();
    if (spark == null && key.startsWith("fs.")) {
      throw refusal("is a setting of Hadoop. Set it in the Spark session, or use a data source");
    } else if (spark == null || (value == null && spark.isAlsoSetting())) {
      set(setting(key), value);
    } else if (value != null
        && (format == null || !spark.needsFormat(value) || spark.formats().contains(format))) {
      // Like Spark, this ignores an option that only another format's reader has.
      spark.rule().accept(this, value);
    }
  }

  /** Gives a setting a value, which must agree with any that another option gave it. */
  void set(Setting<?> setting, @Nullable String value) {
    String key = setting.key();
    Optional<?> parsed = value == null ? Optional.empty() : parse(setting, value);
    String other = givenAs.putIfAbsent(key, current);
    String earlier = settings.putIfAbsent(key, value);
    if (earlier != null && !earlier.equals(value) && !setting.parse(earlier).equals(parsed)) {
      throw new SettingException(
          "The options %s and %s both set %s, and disagree. Give only one of them"
              .formatted(other, current, key),
          key);
    }
  }

  private Optional<?> parse(Setting<?> setting, String value) {
    try {
      return setting.parse(UserText.unredacted(setting.key(), value));
    } catch (SettingException e) {
      throw current.equals(setting.key())
          ? e
          : new SettingException(current + ": " + e.getMessage(), setting.key());
    }
  }

  /** Gives a setting a value only if nothing else does. */
  void imply(Setting<?> setting, String value) {
    implied.put(setting.key(), value);
  }

  Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name.toLowerCase(Locale.ROOT)));
  }

  Optional<Format> format() {
    return Optional.ofNullable(format);
  }

  boolean flag(String value) {
    return Input.bool()
        .parser()
        .apply(value)
        .orElseThrow(() -> refusal("must be true or false; got '" + UserText.shown(value) + "'"));
  }

  /** Returns an error about the option that is being translated. */
  SettingException refusal(String problem) {
    return new SettingException(current + " " + problem, current);
  }
}
