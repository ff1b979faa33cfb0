package io.esqlfed.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.discovery.Resource;
import io.esqlfed.partition.Partitioning;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Mappings;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingErrors;
import io.esqlfed.setting.SettingException;
import io.esqlfed.setting.SettingValues;
import io.esqlfed.setting.UserText;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which files to read and how. Every instance is validated, without touching storage. */
public final class DatasetDefinition implements Serializable {
  /** This data source stands for the cluster's own storage configuration. */
  public static final String DEFAULT_DATA_SOURCE = "default";

  private static final long serialVersionUID = 1L;
  private static final List<String> TEXT_FIELDS = List.of("data_source", "resource", "description");
  private static final List<String> FIELDS =
      List.of("data_source", "resource", "description", "settings", "mappings");

  private final String dataSource;
  private final String resource;
  private final @Nullable String description;
  private final SettingValues settings;
  private final Mappings mappings;

  private DatasetDefinition(ObjectNode json) {
    this(json, new SettingErrors());
  }

  /** Throws the errors that were found earlier together with its own. */
  private DatasetDefinition(ObjectNode json, SettingErrors errors) {
    dataSource = Json.text(json, "data_source").orElse(DEFAULT_DATA_SOURCE);
    description = Json.description(json).orElse(null);
    settings = SettingValues.of(json, Settings.ALL);
    resource = Json.text(json, "resource").orElse("");
    errors.check(this::requireResource);
    mappings = errors.parse(() -> parseMappings(json.path("mappings"))).orElse(Mappings.NONE);
    var conflicts = new SettingConflicts(settings, errors);
    conflicts.check();
    if (!resource.isBlank()) {
      knownFormat().ifPresent(conflicts::checkFor);
    }
    errors.throwIfAny();
  }

  public static DatasetDefinition parse(JsonNode json) {
    return new DatasetDefinition(Json.fields("dataset definition", json, FIELDS));
  }

  /** Parses reader options, ignoring case in keys. Other options override {@code definition}. */
  public static DatasetDefinition of(Map<String, String> options) {
    return of(options, DEFAULT_DATA_SOURCE);
  }

  /** Uses {@code dataSource} unless the options or their {@code definition} name one. */
  public static DatasetDefinition of(Map<String, String> options, String dataSource) {
    return applyOptions(Json.object().put("data_source", dataSource), options, Set.of(), null);
  }

  /** Returns the options without those of Spark whose meaning depends on the files' format. */
  public static Map<String, String> forAnyFormat(Map<String, String> options) {
    Map<String, String> kept = new LinkedHashMap<>(options);
    kept.entrySet()
        .removeIf(
            option ->
                SparkOption.named(option.getKey())
                    .filter(spark -> spark.needsFormat(option.getValue()))
                    .isPresent());
    return kept;
  }

  /** Applies options to a definition, or to none, for files whose format is known. */
  public static DatasetDefinition of(
      @Nullable DatasetDefinition base, Map<String, String> options, @Nullable Format format) {
    return applyOptions(
        base == null ? Json.object().put("data_source", DEFAULT_DATA_SOURCE) : base.toJson(),
        options,
        Set.of(),
        format);
  }

  /** Returns a copy without the {@code removed} options and with {@code options} applied. */
  public DatasetDefinition changed(Map<String, String> options, Set<String> removed) {
    return applyOptions(toJson(), options, removed, null);
  }

  private static DatasetDefinition applyOptions(
      ObjectNode base, Map<String, String> options, Set<String> removed, @Nullable Format found) {
    Map<String, String> byKey = new LinkedHashMap<>();
    options.forEach((key, value) -> byKey.put(key.toLowerCase(Locale.ROOT), value));
    String whole = byKey.remove("definition");
    ObjectNode json = whole == null ? base : replaceDefinition(base, whole);
    ObjectNode settings = SettingValues.objectIn(json);
    for (String key : removed) {
      String name = key.toLowerCase(Locale.ROOT);
      (isField(name) ? json : settings)
          .remove(isField(name) ? name : OptionTranslation.setting(name).key());
    }
    for (String field : TEXT_FIELDS) {
      if (byKey.containsKey(field)) {
        json.put(field, byKey.remove(field));
      }
    }
    var errors = new SettingErrors();
    if (byKey.containsKey("mappings")) {
      String mappings = byKey.remove("mappings");
      errors.check(
          () ->
              json.set(
                  "mappings",
                  mappings == null
                      ? null
                      : Json.parse("mappings", UserText.unredacted("mappings", mappings))));
    }
    OptionTranslation.apply(
        byKey, found != null ? found : statedFormat(json, byKey).orElse(null), settings, errors);
    return new DatasetDefinition(json.set("settings", settings), errors);
  }

  /**
   * Returns the format that a definition will have once those options are applied, if it is known.
   */
  private static Optional<Format> statedFormat(ObjectNode json, Map<String, String> options) {
    String set =
        Objects.requireNonNullElse(
            options.get("format"), json.path("settings").path("format").asText());
    return Settings.FORMAT
        .input()
        .parser()
        .apply(SparkOption.formatName(set))
        .or(
            () ->
                Json.text(json, "resource")
                    .filter(text -> !text.isBlank())
                    .flatMap(text -> Resource.parse(text).impliedFormat()));
  }

  /** A definition that names no data source must not fall back to the cluster's credentials. */
  private static ObjectNode replaceDefinition(ObjectNode base, String text) {
    JsonNode parsed = Json.parse("definition", UserText.unredacted("definition", text));
    ObjectNode json = Json.fields("dataset definition", parsed, FIELDS);
    return json.hasNonNull("data_source") ? json : json.set("data_source", base.get("data_source"));
  }

  private static boolean isField(String option) {
    return TEXT_FIELDS.contains(option) || option.equals("mappings");
  }

  private static Mappings parseMappings(JsonNode json) {
    return SettingException.attributeTo("mappings", () -> Mappings.parse(json));
  }

  private void requireResource() {
    if (resource.isBlank()) {
      throw new SettingException(
          "A dataset needs a resource: the path or pattern of its files", "resource");
    }
  }

  public String dataSource() {
    return dataSource;
  }

  public String resource() {
    return resource;
  }

  public Optional<String> description() {
    return Optional.ofNullable(description);
  }

  public SettingValues settings() {
    return settings;
  }

  /** Returns whether {@code max_errors} or {@code max_error_ratio} sets a limit. */
  public boolean hasErrorBudget() {
    return get(Settings.MAX_ERRORS) != Long.MAX_VALUE || get(Settings.MAX_ERROR_RATIO) > 0;
  }

  public Mappings mappings() {
    return mappings;
  }

  public DatasetDefinition withMappings(Mappings mappings) {
    return new DatasetDefinition(toJson().set("mappings", mappings.toJson()));
  }

  /** Returns the value or its default. A setting with no fixed default needs {@link #find}. */
  public <T> T get(Setting<T> setting) {
    return settings.get(setting);
  }

  public <T> Optional<T> find(Setting<T> setting) {
    return settings.find(setting);
  }

  public boolean isSet(Setting<?> setting) {
    return settings.isSet(setting);
  }

  /** Returns the resolution in effect. Setting a file order selects {@code first_file_wins}. */
  public SchemaResolution schemaResolution() {
    boolean ordered = isSet(Settings.FILE_SORT_BY) || isSet(Settings.FILE_ORDER);
    return ordered ? SchemaResolution.FIRST_FILE_WINS : get(Settings.SCHEMA_RESOLUTION);
  }

  /** Returns whether a field that inference missed is reported to a query that would show it. */
  public boolean refusesMissedFields() {
    return mappings.dynamic()
        && schemaResolution() != SchemaResolution.FIRST_FILE_WINS
        && get(Settings.UNKNOWN_FIELDS) == UnknownFields.FAIL
        && !rescues();
  }

  /** Returns whether the user fixed the schema and asked that other fields fail every query. */
  public boolean refusesUndeclaredFields() {
    return !refusesMissedFields()
        && find(Settings.UNKNOWN_FIELDS).equals(Optional.of(UnknownFields.FAIL));
  }

  /** Returns whether a field that is not part of a column's type is reported. */
  public boolean reportsFieldsInside(Column column) {
    return refusesUndeclaredFields() || (refusesMissedFields() && !column.isDeclared());
  }

  /** Returns whether bad values and unknown fields go to a column, and so are no errors. */
  public boolean rescues() {
    return isSet(Settings.RESCUED_COLUMN);
  }

  public boolean skipsDamage() {
    return get(Settings.DAMAGED_FILES) == DamagedFiles.SKIP;
  }

  /** Returns whether bad records are read as Spark's default mode reads them. */
  public boolean followsSparksPermissive() {
    return get(Settings.ERROR_MODE) == ErrorMode.PERMISSIVE
        && !isSet(Settings.CORRUPT_RECORD_COLUMN);
  }

  public boolean spansLines() {
    return find(Settings.MULTI_LINE).orElse(!followsSparksPermissive());
  }

  /** Returns the format that the setting or the resource gives, without listing any file. */
  public Optional<Format> knownFormat() {
    return find(Settings.FORMAT).or(() -> Resource.parse(resource).impliedFormat());
  }

  public Partitioning partitioning() {
    return new Partitioning(
        get(Settings.PARTITION_DETECTION),
        find(Settings.PARTITION_PATH).orElse(null),
        find(Settings.BASE_PATH).orElse(null));
  }

  /** Returns whether the error mode lets a scan go on past bad data. */
  public boolean isLenient() {
    return get(Settings.ERROR_MODE) != ErrorMode.FAIL_FAST;
  }

  /** Returns whether a bad value leaves its row in the table. */
  public boolean keepsRowOfBadValue() {
    ErrorMode mode = get(Settings.ERROR_MODE);
    return rescues() || mode == ErrorMode.NULL_FIELD || mode == ErrorMode.PERMISSIVE;
  }

  /** Refuses settings that do not suit the format, once the files have shown which it is. */
  public void checkFor(Format format) {
    var errors = new SettingErrors();
    new SettingConflicts(settings, errors).checkFor(format);
    errors.throwIfAny();
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("data_source", dataSource).put("resource", resource);
    description().ifPresent(text -> json.put("description", text));
    json.set("settings", settings.toJson());
    if (!mappings.equals(Mappings.NONE)) {
      json.set("mappings", mappings.toJson());
    }
    return json;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DatasetDefinition that
        && dataSource.equals(that.dataSource)
        && resource.equals(that.resource)
        && Objects.equals(description, that.description)
        && settings.equals(that.settings)
        && mappings.equals(that.mappings);
  }

  @Override
  public int hashCode() {
    return Objects.hash(dataSource, resource, description, settings, mappings);
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
