package io.esqlfed.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import io.esqlfed.time.DateFormat;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Holds one entry of {@code mappings.properties}. */
record Declaration(
    String name,
    DeclaredType type,
    List<String> paths,
    @Nullable String format,
    Map<Character, ValueFormat> notation,
    boolean nullable)
    implements Serializable {

  private static final List<String> KEYS =
      List.of("type", "path", "format", "notation", "nullable");

  Declaration {
    if (name.isEmpty()) {
      throw new EsqlfedException("mappings: a column's name is empty");
    }
    if (paths.contains("")) {
      throw refused(name, "has an empty path");
    }
    if (format != null) {
      checkFormat(name, type, format);
    }
  }

  static Declaration parse(String name, JsonNode entry) {
    if (!entry.isObject()) {
      throw refused(name, "must be an object with a type, such as {\"type\": \"keyword\"}");
    }
    if (entry.has("properties")) {
      throw refused(
          name, "has properties of its own. Declare each leaf by its dotted name: " + name + ".id");
    }
    for (Map.Entry<String, JsonNode> field : entry.properties()) {
      if (!KEYS.contains(field.getKey())) {
        throw refused(
            name, "has the unknown key '" + field.getKey() + "'. Use " + String.join(", ", KEYS));
      }
    }
    String type = text(name, entry, "type");
    if (type == null) {
      throw refused(name, "has no type");
    }
    if (entry.hasNonNull("nullable") && !entry.get("nullable").isBoolean()) {
      throw refused(name, "has a nullable that is not true or false");
    }
    return new Declaration(
        name,
        DeclaredType.parse(name, type),
        paths(name, entry.path("path")),
        text(name, entry, "format"),
        Notation.parse(name, entry.path("notation")),
        entry.path("nullable").asBoolean(true));
  }

  /** Declares a column so that it keeps its current type, source and formats. */
  static Declaration pin(Column column, boolean needsPath, boolean nests) {
    var type = DeclaredType.of(column.name(), column.type(), column.constraint());
    List<String> paths =
        column.isRenamed() || needsPath
            ? column.sources().stream().map(source -> spell(source, nests)).toList()
            : List.of();
    return new Declaration(
        spell(column.path(), nests),
        type,
        paths,
        column.format(),
        Notation.of(column),
        column.nullable());
  }

  /** Where nothing nests, a dot needs no backticks. */
  private static String spell(ColumnPath path, boolean nests) {
    String dotted = path.dotted();
    return !nests && ColumnPath.parse(dotted).dotted().equals(dotted) ? dotted : path.quoted();
  }

  static Declaration of(ColumnPath path, StructField field) {
    var type = DeclaredType.of(path.dotted(), field.dataType(), Column.Constraint.NONE);
    return new Declaration(path.quoted(), type, List.of(), null, Map.of(), field.nullable());
  }

  Declaration named(String other) {
    return new Declaration(other, type, paths, format, notation, nullable);
  }

  List<String> sources() {
    return paths.isEmpty() ? List.of(name) : paths;
  }

  /** Returns whether it is named as inference names a repeated header, such as {@code total_2}. */
  boolean readsRepeatedName() {
    return name.matches(Pattern.quote(sources().get(0)) + "_\\d+");
  }

  Column toColumn(boolean nests) {
    ColumnPath segments = ColumnPath.parse(name);
    return new Column(
        nests ? segments : ColumnPath.of(segments.dotted()),
        ColumnPath.parse(sources().get(0)),
        sources().stream().skip(1).map(ColumnPath::parse).toList(),
        type.type(),
        Column.Origin.DECLARED,
        type.constraint(),
        format,
        notation,
        nullable,
        ColumnZone.UTC);
  }

  ObjectNode toJson() {
    ObjectNode entry = Json.object().put("type", type.name());
    if (paths.size() == 1) {
      entry.put("path", paths.get(0));
    } else {
      paths.forEach(path -> entry.withArray("path").add(path));
    }
    if (format != null) {
      entry.put("format", format);
    }
    if (!notation.isEmpty()) {
      entry.set("notation", Notation.toJson(notation));
    }
    return nullable ? entry : entry.put("nullable", false);
  }

  private static void checkFormat(String name, DeclaredType type, String format) {
    if (!type.holdsDates()) {
      throw refused(name, "has a format, but its type " + type.name() + " is not a date");
    }
    try {
      DateFormat.parse(format);
    } catch (EsqlfedException e) {
      throw refused(name, "has a bad format: " + e.getMessage());
    }
  }

  private static List<String> paths(String name, JsonNode path) {
    if (path.isMissingNode() || path.isNull()) {
      return List.of();
    }
    List<JsonNode> given =
        path.isArray() ? StreamSupport.stream(path.spliterator(), false).toList() : List.of(path);
    if (given.isEmpty() || !given.stream().allMatch(JsonNode::isTextual)) {
      throw refused(name, "has a path that is not text, or a list of one or more texts");
    }
    return given.stream().map(JsonNode::textValue).distinct().toList();
  }

  private static @Nullable String text(String name, JsonNode entry, String key) {
    if (!entry.hasNonNull(key)) {
      return null;
    }
    if (!entry.get(key).isTextual()) {
      throw refused(name, "has a " + key + " that is not text");
    }
    return entry.get(key).textValue();
  }

  static EsqlfedException refused(String name, String problem) {
    return new EsqlfedException("mappings: column '" + name + "' " + problem);
  }
}
