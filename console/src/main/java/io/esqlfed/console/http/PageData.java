package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.access.Grant;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.source.SourceSettings;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.setting.Format;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Builds the JSON from which the page draws its lists and forms. */
final class PageData {
  private static final List<String> SUGGESTED_TYPES =
      List.of(
          "keyword",
          "long",
          "integer",
          "unsigned_long",
          "double",
          "decimal(12,2)",
          "boolean",
          "date",
          "date_nanos",
          "local_date",
          "timestamp_ntz",
          "ip",
          "array<string>");

  private PageData() {}

  static JsonNode catalog(ServedCatalog catalog, Caller caller) {
    ObjectNode json =
        Json.object()
            .put("location", catalog.location())
            .put("key_file", catalog.keyFile().toString())
            .put("is_restricted", caller.isRestricted());
    list(new DatasetEndpoint(caller), json, PageData::addDetails);
    list(new DataSourceEndpoint(caller), json, (source, entry) -> {});
    Stream.concat(
            Stream.of(DatasetDefinition.DEFAULT_DATA_SOURCE)
                .filter(name -> caller.has(Grant.CLUSTER_CREDENTIALS)),
            catalog.store().dataSourceNames().stream())
        .filter(name -> caller.may(Privilege.READ, Subjects.DATA_SOURCES, name))
        .forEach(json.putArray("usable_sources")::add);
    return json;
  }

  static JsonNode forms(Duration previewLimit) {
    ObjectNode json = Json.object().put("preview_seconds", previewLimit.toSeconds());
    describe(Settings.ALL, json.putArray("dataset"));
    describe(SourceSettings.ALL, json.putArray("data_source"));
    SUGGESTED_TYPES.forEach(json.putArray("types")::add);
    ObjectNode formats = json.putObject("format_by_extension");
    for (Format format : Format.values()) {
      format.extensions.forEach(extension -> formats.put(extension, format.label()));
    }
    return json;
  }

  private static <T> void list(
      Endpoint<T> endpoint, ObjectNode json, BiConsumer<T, ObjectNode> details) {
    Inventory<T> inventory = endpoint.visible();
    ArrayNode entries = json.putArray(endpoint.subjects.field());
    inventory
        .readable()
        .forEach(
            (name, definition) -> {
              ObjectNode entry =
                  endpoint
                      .entry(name, definition)
                      .put("version", endpoint.versionOf(definition))
                      .put(
                          "may_delete",
                          endpoint.caller.may(Privilege.DELETE, endpoint.subjects, name));
              details.accept(definition, entry);
              entries.add(entry);
            });
    ArrayNode unreadable = json.putArray("unreadable_" + endpoint.subjects.field());
    inventory
        .unreadable()
        .forEach(
            (name, error) ->
                unreadable
                    .addObject()
                    .put("name", name)
                    .put("reason", error.getMessage())
                    .put(
                        "may_delete",
                        !error.isNewer()
                            && endpoint.caller.may(Privilege.DELETE, endpoint.subjects, name)));
  }

  /** The columns come as a list, since JavaScript reorders an object's keys that are numbers. */
  private static void addDetails(DatasetDefinition dataset, ObjectNode entry) {
    dataset.knownFormat().ifPresent(format -> entry.put("format", format.label()));
    ArrayNode columns = entry.putArray("columns");
    for (var column : dataset.mappings().toJson().path("properties").properties()) {
      columns.addObject().put("name", column.getKey()).setAll((ObjectNode) column.getValue());
    }
  }

  private static void describe(List<Setting<?>> settings, ArrayNode declarations) {
    for (Setting<?> setting : settings) {
      ObjectNode declaration =
          declarations
              .addObject()
              .put("key", setting.key())
              .put("kind", setting.input().kind().name().toLowerCase(Locale.ROOT))
              .put("help", setting.help())
              .put("default", setting.listedDefault())
              .put("when_unset", setting.whenUnset())
              .put("advanced", setting.isAdvanced())
              .put("takes_empty", setting.input().parser().apply("").isPresent());
      setting.input().choices().forEach(declaration.putArray("choices")::add);
      setting.formats().stream().map(Format::label).forEach(declaration.putArray("formats")::add);
    }
  }
}
