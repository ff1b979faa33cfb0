package io.esqlfed.console.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.catalog.access.NamePatterns;
import io.esqlfed.catalog.access.Privilege;
import io.esqlfed.catalog.access.Subjects;
import io.esqlfed.catalog.store.Definitions;
import io.esqlfed.catalog.store.Inventory;
import io.esqlfed.catalog.store.UnknownNameException;
import io.esqlfed.console.http.Refusal.Status;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.UserText;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Handles GET, PUT and DELETE for one kind of definition, within what the caller may do. */
abstract class Endpoint<T> {
  final Caller caller;
  final Definitions store;
  final Subjects subjects;

  Endpoint(Caller caller, Subjects subjects) {
    this.caller = caller;
    this.store = caller.store();
    this.subjects = subjects;
  }

  abstract Inventory<T> readAll();

  abstract Optional<T> find(String name);

  /** Stores a definition if the caller may use all that it names. The catalog is locked. */
  abstract void write(String name, JsonNode definition, boolean onlyIfAbsent);

  abstract void delete(List<String> names);

  /** Returns the form that callers may see. */
  abstract ObjectNode shown(T definition);

  /** Returns the form that is stored, in which a new secret is a change too. */
  abstract ObjectNode stored(T definition);

  /** {@code names} is what follows the endpoint in the path, and may be empty. */
  final JsonNode handle(Call call, String names) throws IOException {
    if (names.isEmpty()) {
      call.requireMethod("GET");
      return get(call, List.of("*"));
    }
    call.requireMethod("GET", "PUT", "DELETE");
    List<String> list = Stream.of(names.split(",", -1)).distinct().toList();
    switch (call.method()) {
      case "PUT" -> put(call, names);
      case "DELETE" -> {
        list.forEach(name -> caller.require(Privilege.DELETE, subjects, name));
        ifUnchanged(call, list, () -> delete(list));
      }
      default -> {
        return get(call, list);
      }
    }
    return Json.object().put("acknowledged", true);
  }

  /** Returns the definitions that the caller may see. */
  final Inventory<T> visible() {
    Inventory<T> all = readAll();
    Predicate<String> isVisible = name -> caller.may(Privilege.READ_METADATA, subjects, name);
    return new Inventory<>(
        withNames(all.readable(), isVisible), withNames(all.unreadable(), isVisible));
  }

  final ObjectNode entry(String name, T definition) {
    return Json.object().put("name", name).setAll(shown(definition));
  }

  final String versionOf(T definition) {
    return DigestUtils.sha256Hex(stored(definition).toString());
  }

  private void put(Call call, String name) throws IOException {
    caller.require(Privilege.CREATE, subjects, name);
    JsonNode body = call.body();
    // An entry of a GET can be sent back as it is.
    JsonNode definition =
        name.equals(body.path("name").textValue()) ? ((ObjectNode) body).without("name") : body;
    ifUnchanged(call, List.of(name), () -> write(name, definition, call.onlyIfAbsent()));
  }

  private void ifUnchanged(Call call, List<String> names, Runnable change) {
    try (var unused = store.lock()) {
      call.expectedVersions()
          .ifPresent(versions -> names.forEach(name -> requireVersion(name, versions)));
      change.run();
    }
  }

  private void requireVersion(String name, List<String> expected) {
    Optional<String> version = find(name).map(this::versionOf);
    if (version.isEmpty() || !(expected.contains("*") || expected.contains(version.get()))) {
      throw new Refusal(
          Status.VERSION_CONFLICT,
          "The %s '%s' %s"
              .formatted(
                  subjects.noun,
                  UserText.shown(name),
                  version.isEmpty()
                      ? "was deleted, or never existed"
                      : "was changed after it was read"));
    }
  }

  /** A plain name must exist; a pattern may match nothing. */
  private JsonNode get(Call call, List<String> names) {
    List<String> plain = names.stream().filter(name -> !name.contains("*")).toList();
    plain.forEach(name -> caller.require(Privilege.READ_METADATA, subjects, name));
    Map<String, T> found = new TreeMap<>();
    plain.forEach(
        name ->
            found.put(
                name, find(name).orElseThrow(() -> new UnknownNameException(subjects.noun, name))));
    ObjectNode response = Json.object();
    ArrayNode entries = response.putArray(subjects.field());
    if (plain.size() < names.size()) {
      Inventory<T> inventory = visible();
      Predicate<String> matches =
          name -> names.stream().anyMatch(pattern -> NamePatterns.matches(pattern, name));
      found.putAll(withNames(inventory.readable(), matches));
      withNames(inventory.unreadable(), matches)
          .forEach(
              (name, error) -> response.withObject("/unreadable").put(name, error.getMessage()));
    } else if (plain.size() == 1) {
      found.values().forEach(definition -> call.setVersion(versionOf(definition)));
    }
    found.forEach((name, definition) -> entries.add(entry(name, definition)));
    return response;
  }

  private static <V> SortedMap<String, V> withNames(
      Map<String, V> byName, Predicate<String> isKept) {
    SortedMap<String, V> kept = new TreeMap<>(byName);
    kept.keySet().removeIf(isKept.negate());
    return kept;
  }
}
