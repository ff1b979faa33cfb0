package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.source.Author;
import io.esqlfed.catalog.source.DataSourceDefinition;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.setting.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Handles GET, PUT and DELETE for one kind of definition.
 *
 * @param plural is the key under which a response lists the definitions
 * @param shown converts a definition to the form that callers may see
 */
record Endpoint<T>(
    String plural,
    Supplier<Inventory<T>> all,
    Function<String, T> one,
    BiConsumer<String, JsonNode> create,
    BiConsumer<String, JsonNode> put,
    Consumer<List<String>> delete,
    Function<T, ObjectNode> shown) {

  static Endpoint<DatasetDefinition> datasets(Definitions store) {
    return new Endpoint<>(
        "datasets",
        store::datasets,
        store::dataset,
        (name, json) -> store.createDataset(name, DatasetDefinition.parse(json)),
        (name, json) -> store.putDataset(name, DatasetDefinition.parse(json)),
        store::deleteDatasets,
        DatasetDefinition::toJson);
  }

  static Endpoint<DataSourceDefinition> dataSources(Definitions store) {
    return new Endpoint<>(
        "data_sources",
        store::dataSources,
        store::dataSource,
        (name, json) -> store.createDataSource(name, json, Author.REMOTE),
        (name, json) -> store.putDataSource(name, json, Author.REMOTE),
        store::deleteDataSources,
        DataSourceDefinition::toJson);
  }

  /** {@code names} is what follows the endpoint in the path, and may be empty. */
  JsonNode handle(Call call, String names) throws IOException {
    if (names.isEmpty()) {
      call.requireMethod("GET");
      return get(List.of("*"));
    }
    call.requireMethod("GET", "PUT", "DELETE");
    List<String> list = Stream.of(names.split(",", -1)).distinct().toList();
    switch (call.method()) {
      case "PUT" ->
          (call.onlyIfAbsent() ? create : put).accept(names, withoutOwnName(call.body(), names));
      case "DELETE" -> delete.accept(list);
      default -> {
        return get(list);
      }
    }
    return Json.object().put("acknowledged", true);
  }

  ObjectNode entry(String name, T definition) {
    return Json.object().put("name", name).setAll(shown.apply(definition));
  }

  /** A plain name must exist; a pattern may match nothing. */
  private JsonNode get(List<String> names) {
    Map<String, T> found = new TreeMap<>();
    ObjectNode response = Json.object();
    ArrayNode entries = response.putArray(plural);
    names.stream()
        .filter(name -> !name.contains("*"))
        .forEach(name -> found.put(name, one.apply(name)));
    List<String> patterns = names.stream().filter(name -> name.contains("*")).toList();
    if (!patterns.isEmpty()) {
      Inventory<T> inventory = all.get();
      found.putAll(matching(inventory.readable(), patterns));
      var unreadable = matching(inventory.unreadable(), patterns);
      if (!unreadable.isEmpty()) {
        ObjectNode reasons = response.putObject("unreadable");
        unreadable.forEach((name, error) -> reasons.put(name, error.getMessage()));
      }
    }
    found.forEach((name, definition) -> entries.add(entry(name, definition)));
    return response;
  }

  /** Lets an entry of a GET be sent back as it is. */
  private static JsonNode withoutOwnName(JsonNode body, String name) {
    return name.equals(body.path("name").textValue()) ? ((ObjectNode) body).without("name") : body;
  }

  private static <V> Map<String, V> matching(Map<String, V> byName, List<String> patterns) {
    Map<String, V> kept = new TreeMap<>(byName);
    kept.keySet().removeIf(name -> patterns.stream().noneMatch(pattern -> matches(pattern, name)));
    return kept;
  }

  /** Matching each piece at its first position is never worse, so nothing backtracks. */
  private static boolean matches(String pattern, String name) {
    String[] pieces = pattern.split("\\*", -1);
    String last = pieces[pieces.length - 1];
    int at = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      int found = name.indexOf(pieces[i], at);
      if (found < 0) {
        return false;
      }
      at = found + pieces[i].length();
    }
    return name.startsWith(pieces[0]) && name.endsWith(last) && at + last.length() <= name.length();
  }
}
