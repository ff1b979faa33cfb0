package io.esqlfed.setting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the values of some settings, each checked against its declaration. Values are kept as they
 * were written, so that a definition reads back unchanged.
 */
public final class SettingValues implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ObjectNode given;

  /** Each value is parsed once in each process. */
  private final transient Map<Setting<?>, Optional<?>> parsed = new ConcurrentHashMap<>();

  private SettingValues(ObjectNode given) {
    this.given = given;
  }

  /** Checks the {@code settings} object of a definition. A null value leaves a setting unset. */
  public static SettingValues of(JsonNode definition, List<Setting<?>> declared) {
    var values = new SettingValues(Json.object());
    for (Map.Entry<String, JsonNode> entry : objectIn(definition).properties()) {
      Setting<?> setting = declaration(entry.getKey(), declared, List.of());
      JsonNode value = entry.getValue();
      if (value.isContainerNode() && !setting.input().takes(value)) {
        throw setting.refusal(value.toString());
      }
      if (!value.isNull()) {
        values.parsed.put(setting, parse(setting, UserText.unredacted(setting.key(), text(value))));
        boolean isList = setting.input().kind() == Input.Control.LIST;
        values.given.set(setting.key(), isList ? Json.parse(setting.key(), text(value)) : value);
      }
    }
    return values;
  }

  /** Returns an unchecked copy of a definition's {@code settings} object. */
  public static ObjectNode objectIn(JsonNode definition) {
    if (!definition.hasNonNull("settings")) {
      return Json.object();
    }
    if (definition.get("settings") instanceof ObjectNode settings) {
      return settings.deepCopy();
    }
    throw new SettingException("settings must be a JSON object", "settings");
  }

  /** Finds a declaration, or fails and suggests the nearest key or one of {@code otherNames}. */
  public static Setting<?> declaration(
      String key, List<Setting<?>> declared, List<String> otherNames) {
    for (Setting<?> setting : declared) {
      if (setting.key().equals(key)) {
        return setting;
      }
    }
    List<String> known =
        Stream.concat(declared.stream().map(Setting::key), otherNames.stream()).toList();
    throw new SettingException(
        "Unknown setting '%s'.%s"
            .formatted(
                UserText.shown(key),
                UserText.nearest(key, known).map(" Did you mean '%s'?"::formatted).orElse("")),
        key);
  }

  /** Returns the setting's value, or nothing if it is unset or is written as its listed default. */
  @SuppressWarnings("unchecked") // A setting's entry holds what that setting parsed.
  public <T> Optional<T> find(Setting<T> setting) {
    JsonNode node = given.get(setting.key());
    return node == null
        ? Optional.empty()
        : (Optional<T>) parsed.computeIfAbsent(setting, key -> parse(setting, text(node)));
  }

  private static <T> Optional<T> parse(Setting<T> setting, String text) {
    return setting.parse(text).filter(value -> !setting.isListedDefault(value));
  }

  public <T> T get(Setting<T> setting) {
    return find(setting).orElseGet(setting::defaultValue);
  }

  public boolean isSet(Setting<?> setting) {
    return find(setting).isPresent();
  }

  /** Returns each value as the text of an option, in the order given. */
  public Map<String, String> asText() {
    Map<String, String> texts = new LinkedHashMap<>();
    given.properties().forEach(entry -> texts.put(entry.getKey(), text(entry.getValue())));
    return texts;
  }

  public ObjectNode toJson() {
    return given.deepCopy();
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText();
  }

  private Object readResolve() {
    return new SettingValues(given);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SettingValues that && asText().equals(that.asText());
  }

  @Override
  public int hashCode() {
    return asText().hashCode();
  }
}
