package io.esqlfed.setting;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/** Reads definitions' JSON. It refuses repeated keys and trailing text, which would be lost. */
public final class Json {
  private static final int MAX_DESCRIPTION_CHARACTERS = 1000;

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Parses the text given for {@code key}. Errors omit the text, which may hold a secret. */
  public static JsonNode parse(String key, String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      String reason = e.getOriginalMessage();
      JsonLocation at = e.getLocation();
      throw new SettingException(
          key
              + " is not valid JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
              + (reason != null && reason.startsWith("Duplicate") ? ": " + reason : ""),
          key);
    }
  }

  static Optional<JsonNode> tryParse(String text) {
    try {
      return Optional.of(MAPPER.readTree(text));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  /** Returns the node as an object, and fails unless it is one with only the known fields. */
  public static ObjectNode fields(String what, JsonNode node, List<String> known) {
    if (!(node instanceof ObjectNode object)) {
      throw new SettingException("A " + what + " must be a JSON object", "definition");
    }
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!known.contains(field.getKey())) {
        throw new SettingException(
            "Unknown field '%s' in a %s; the fields are %s"
                .formatted(UserText.shown(field.getKey()), what, String.join(", ", known)),
            field.getKey());
      }
    }
    return object;
  }

  /** Returns a string field, or nothing if it is absent or null. Any other type is an error. */
  public static Optional<String> text(JsonNode object, String field) {
    if (!object.hasNonNull(field)) {
      return Optional.empty();
    }
    if (!object.get(field).isTextual()) {
      throw new SettingException(field + " must be a string", field);
    }
    return Optional.of(UserText.unredacted(field, object.get(field).textValue()));
  }

  /** Reads each element of an array. A missing node has none. */
  public static <T> List<T> list(JsonNode array, Function<JsonNode, T> read) {
    return StreamSupport.stream(array.spliterator(), false).map(read).toList();
  }

  public static Optional<String> description(JsonNode object) {
    Optional<String> description = text(object, "description");
    int length = description.map(text -> text.codePointCount(0, text.length())).orElse(0);
    if (length > MAX_DESCRIPTION_CHARACTERS) {
      throw new SettingException(
          "description has %d characters; the most allowed is %d"
              .formatted(length, MAX_DESCRIPTION_CHARACTERS),
          "description");
    }
    return description;
  }
}
