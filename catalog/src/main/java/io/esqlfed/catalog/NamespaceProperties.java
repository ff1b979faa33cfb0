package io.esqlfed.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.source.SourceSettings;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import io.esqlfed.setting.SettingException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.jspecify.annotations.Nullable;

/** Converts a data source's definition to and from the properties of a Spark namespace. */
final class NamespaceProperties {
  private NamespaceProperties() {}

  /** Returns the properties, with the secrets redacted. */
  static Map<String, String> of(DataSourceDefinition definition) {
    ObjectNode json = definition.toJson();
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("type", DataSourceDefinition.TYPE);
    Json.description(json).ifPresent(text -> properties.put(SupportsNamespaces.PROP_COMMENT, text));
    json.path("settings")
        .properties()
        .forEach(setting -> properties.put(setting.getKey(), setting.getValue().asText()));
    return properties;
  }

  static ObjectNode toJson(Map<String, String> properties) {
    ObjectNode json = Json.object().put("type", DataSourceDefinition.TYPE);
    properties.forEach((key, value) -> set(json, key, value));
    return json;
  }

  /** Leaves out the secrets that no change names, which keeps them wherever that is allowed. */
  static ObjectNode alter(DataSourceDefinition definition, NamespaceChange... changes) {
    ObjectNode json = definition.toJson();
    json.withObject("/settings").remove(SourceSettings.SECRETS.stream().map(Setting::key).toList());
    for (NamespaceChange change : changes) {
      if (change instanceof NamespaceChange.SetProperty set) {
        // Spark 3.5 has no UNSET for a namespace, and no setting takes empty text.
        set(json, set.property(), set.value().isEmpty() ? null : set.value());
      } else {
        set(json, ((NamespaceChange.RemoveProperty) change).property(), null);
      }
    }
    return json;
  }

  private static void set(ObjectNode json, String property, @Nullable String value) {
    String key = property.toLowerCase(Locale.ROOT);
    switch (key) {
      case SupportsNamespaces.PROP_OWNER -> {}
      case SupportsNamespaces.PROP_LOCATION ->
          throw new SettingException(
              "A data source has no LOCATION: each dataset's resource says where its files are",
              key);
      case SupportsNamespaces.PROP_COMMENT, "description" -> json.put("description", value);
      case "type" -> json.put(key, value);
      default -> json.withObject("/settings").put(key, value);
    }
  }
}
