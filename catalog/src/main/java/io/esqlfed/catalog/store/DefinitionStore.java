package io.esqlfed.catalog.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.Limits;
import io.esqlfed.setting.Json;
import io.esqlfed.setting.SettingException;
import io.esqlfed.storage.Requests;
import io.esqlfed.storage.Storage;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Stores the definitions of one kind, each in a JSON file named after it. Nothing is cached, so
 * that every process sees a change at once. A caller that changes one must hold the lock.
 *
 * @param kind is what messages call a definition
 * @param requiredField is a field that every definition of this kind has
 * @param migrations has one for each earlier format version, which turns a file into the next
 *     version
 */
record DefinitionStore<T>(
    String kind,
    String requiredField,
    Storage storage,
    String folder,
    WriteLock lock,
    Function<JsonNode, T> parser,
    Function<T, ObjectNode> printer,
    List<Consumer<ObjectNode>> migrations) {
  private static final String VERSION_FIELD = "format_version";
  private static final String SUFFIX = ".json";
  private static final int READ_ATTEMPTS = 50;

  /** Returns the sorted names, including those of unreadable files. */
  List<String> names() {
    return storage.fileNames(folder).stream()
        .filter(file -> file.endsWith(SUFFIX))
        .map(file -> file.substring(0, file.length() - SUFFIX.length()))
        .filter(Names::isValid)
        .sorted()
        .toList();
  }

  Inventory<T> readAll() {
    SortedMap<String, UnreadableException> unreadable = new ConcurrentSkipListMap<>();
    Function<String, Optional<Map.Entry<String, T>>> read =
        name -> {
          try {
            return find(name).map(definition -> Map.entry(name, definition));
          } catch (UnreadableException e) {
            unreadable.put(name, e);
            return Optional.empty();
          }
        };
    SortedMap<String, T> readable = new TreeMap<>();
    for (var found : Requests.map(names(), Limits.DEFAULT.maxConcurrentRequests(), read)) {
      found.ifPresent(entry -> readable.put(entry.getKey(), entry.getValue()));
    }
    return new Inventory<>(readable, unreadable);
  }

  /** Returns whether the file exists, even if it is unreadable. */
  boolean has(String name) {
    return content(name).isPresent();
  }

  void require(String name) {
    if (!has(name)) {
      throw new UnknownNameException(kind, name);
    }
  }

  /**
   * A store whose conditional GET is not atomic can return a new object truncated to the old one's
   * length, so a file counts as damaged only when it reads the same twice.
   */
  Optional<T> find(String name) {
    byte[] refused = null;
    for (int attempt = 1; ; attempt++) {
      Optional<byte[]> content = content(name);
      try {
        return content.map(bytes -> decode(name, bytes));
      } catch (UnreadableException e) {
        if (e.isNewer()
            || attempt == READ_ATTEMPTS
            || Arrays.equals(refused, content.orElseThrow())) {
          throw e;
        }
        refused = content.orElseThrow();
      }
    }
  }

  T get(String name) {
    return find(name).orElseThrow(() -> new UnknownNameException(kind, name));
  }

  /**
   * Applies {@code change} to the current definition and writes the result. A damaged file counts
   * as absent, but one from a newer release is never overwritten.
   */
  void put(String name, Function<Optional<T>, T> change) {
    byte[] content = encode(change.apply(findUndamaged(name)));
    lock.confirm();
    storage.write(path(name), content, /* overwrite= */ true);
  }

  /** The write is conditional, which also stops a writer that lost the lock or took none. */
  void create(String name, Supplier<T> definition) {
    if (has(name)) {
      throw new NameTakenException(kind, name);
    }
    byte[] content = encode(definition.get());
    lock.confirm();
    try {
      storage.write(path(name), content, /* overwrite= */ false);
    } catch (EsqlfedException e) {
      // A request that is retried after a lost response fails on the file that it wrote itself.
      if (!Arrays.equals(content, content(name).orElseThrow(() -> e))) {
        throw new NameTakenException(kind, name);
      }
    }
  }

  /** The name must be one that {@link #has} or {@link #names} has found. */
  void delete(String name) {
    lock.confirm();
    storage.delete(path(name));
  }

  Optional<T> findUndamaged(String name) {
    try {
      return find(name);
    } catch (UnreadableException e) {
      if (e.isNewer()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private Optional<byte[]> content(String name) {
    return Names.isValid(name) ? storage.read(path(name)) : Optional.empty();
  }

  private String path(String name) {
    return folder + name + SUFFIX;
  }

  private int formatVersion() {
    return migrations.size() + 1;
  }

  private byte[] encode(T definition) {
    ObjectNode json = Json.object().put(VERSION_FIELD, formatVersion());
    json.setAll(printer.apply(definition));
    return (json.toPrettyString() + "\n").getBytes(UTF_8);
  }

  /**
   * Every release checks a definition before storing it, and damage seldom leaves valid JSON. So a
   * complete file that this release refuses is assumed to come from a newer one.
   */
  private T decode(String name, byte[] bytes) {
    String what = kind + " '" + name + "'";
    String file = path(name);
    JsonNode json;
    try {
      json = Json.parse("the file", UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (SettingException e) {
      throw UnreadableException.damaged(what, file, String.valueOf(e.getMessage()));
    } catch (CharacterCodingException e) {
      throw UnreadableException.damaged(what, file, "the file is not UTF-8");
    }
    JsonNode version = json.path(VERSION_FIELD);
    String dataSource = json.path("data_source").textValue();
    if (version.asDouble() > formatVersion()) {
      String reason = "it has %s %s".formatted(VERSION_FIELD, version);
      throw UnreadableException.newer(what, file, reason, dataSource);
    }
    if (!version.isIntegralNumber() || version.intValue() < 1) {
      throw UnreadableException.damaged(what, file, VERSION_FIELD + " is not a version");
    }
    try {
      ObjectNode definition = ((ObjectNode) json).without(VERSION_FIELD);
      migrations
          .subList(version.intValue() - 1, migrations.size())
          .forEach(step -> step.accept(definition));
      return parser.apply(definition);
    } catch (EsqlfedException e) {
      String reason = String.valueOf(e.getMessage());
      boolean isIncomplete =
          !json.hasNonNull(requiredField)
              && e instanceof SettingException refusal
              && refusal.keys().contains(requiredField);
      throw isIncomplete
          ? UnreadableException.damaged(what, file, reason)
          : UnreadableException.newer(what, file, reason, dataSource);
    }
  }
}
