package io.esqlfed.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Holds the columns that a definition declares. It is immutable, and is checked when created. */
public final class Mappings implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This declares nothing, so every column is inferred. */
  public static final Mappings NONE = new Mappings(true, false, List.of(), Set.of());

  private static final List<String> KEYS =
      List.of("dynamic", "positional", "properties", "escaped_headers");

  private final boolean dynamic;
  private final boolean positional;
  private final Set<List<String>> escapedHeaders;
  private final List<Declaration> declarations;
  private final Set<String> namesWithPath = new HashSet<>();

  private Mappings(
      boolean dynamic,
      boolean positional,
      List<Declaration> declarations,
      Set<List<String>> escapedHeaders) {
    if (!dynamic && declarations.isEmpty()) {
      throw new EsqlfedException(
          "mappings: dynamic is false, so properties must declare at least one column");
    }
    if (dynamic && positional) {
      throw new EsqlfedException("mappings: positional needs dynamic to be false");
    }
    Map<String, String> nameBySource = new HashMap<>();
    for (Declaration declaration : declarations) {
      for (String source : declaration.sources()) {
        String other = nameBySource.put(source, declaration.name());
        if (other != null && !declaration.readsRepeatedName()) {
          throw new EsqlfedException(
              "mappings: columns '%s' and '%s' both read the path '%s'"
                  .formatted(other, declaration.name(), source));
        }
      }
      if (!declaration.paths().isEmpty()) {
        namesWithPath.add(ColumnPath.parse(declaration.name()).dotted());
      }
    }
    this.dynamic = dynamic;
    this.positional = positional;
    this.escapedHeaders = new LinkedHashSet<>(escapedHeaders);
    this.declarations = List.copyOf(declarations);
  }

  /** Reads a definition's {@code mappings} object; JSON null or a missing node is {@link #NONE}. */
  public static Mappings parse(JsonNode json) {
    if (json.isNull() || json.isMissingNode()) {
      return NONE;
    }
    if (!json.isObject()) {
      throw new EsqlfedException("mappings must be a JSON object with dynamic and properties");
    }
    json.fieldNames().forEachRemaining(key -> checkKey(key, json.get(key)));
    JsonNode properties = json.path("properties");
    if (json.hasNonNull("properties") && !properties.isObject()) {
      throw new EsqlfedException("mappings: properties must be an object of column names");
    }
    return new Mappings(
        parseFlag(json, "dynamic", true),
        parseFlag(json, "positional", false),
        properties.properties().stream()
            .map(entry -> Declaration.parse(entry.getKey(), entry.getValue()))
            .toList(),
        parseHeaders(json.path("escaped_headers")));
  }

  /** Declares the fields of a Spark schema as the only file columns of a dataset. */
  public static Mappings of(StructType schema) {
    return new Mappings(
        false,
        true,
        Arrays.stream(schema.fields())
            .map(field -> Declaration.of(ColumnPath.of(field.name()), field))
            .toList(),
        Set.of());
  }

  /**
   * Declares exactly these columns instead, so that the schema stops following the files. A column
   * that would be mistaken for a partition key gets a path. A declared struct stays one
   * declaration.
   */
  public Mappings pin(List<Column> columns, Predicate<String> isNamedLikeKey, boolean nests) {
    Map<ColumnPath, Column> declared = new HashMap<>();
    declared(nests).forEach(column -> declared.put(column.path(), column));
    List<Declaration> pinned = new ArrayList<>();
    ColumnPath struct = null;
    for (Column column : columns) {
      if (struct != null && column.path().isInside(struct)) {
        continue;
      }
      Column whole = column.isParent() ? declared.get(column.path()) : column;
      if (whole != null) {
        struct = whole.path();
        pinned.add(
            Declaration.pin(whole, isNamedLikeKey.or(this::hasPath).test(whole.name()), nests));
      }
    }
    return new Mappings(false, positional, pinned, escapedHeaders);
  }

  /** Declares exactly the columns of a Spark schema, with the paths and formats given here. */
  public Mappings listedAs(StructType schema) {
    return new Mappings(
        false, dynamic || positional, ColumnList.declare(schema, declarations), escapedHeaders);
  }

  /** Returns a copy in which files with those headers also use backslash escapes. */
  public Mappings withEscapedHeaders(Collection<List<String>> headers) {
    Set<List<String>> all = new LinkedHashSet<>(escapedHeaders);
    all.addAll(headers);
    return new Mappings(dynamic, positional, declarations, all);
  }

  /** Returns whether the columns are in the order of a CSV file's fields, as in a Spark schema. */
  public boolean positional() {
    return positional;
  }

  /** Returns the headers of the CSV files in which a backslash is known to escape quotes. */
  public Set<List<String>> escapedHeaders() {
    return Collections.unmodifiableSet(escapedHeaders);
  }

  /** Returns whether columns that are not declared are inferred. */
  public boolean dynamic() {
    return dynamic;
  }

  /** Returns a column for each declaration. Where names nest, their dots separate segments. */
  public List<Column> declared(boolean nests) {
    return declarations.stream().map(declaration -> declaration.toColumn(nests)).toList();
  }

  /** Returns the columns that readers fill. Where names nest, declared structs are expanded. */
  public List<Column> columns(boolean nests, NameMatching names) {
    List<Column> declared = declared(nests);
    return nests ? ColumnTree.expand(declared, names) : declared;
  }

  /** Returns whether the column is declared with a {@code path}, even one that equals its name. */
  public boolean hasPath(String name) {
    return namesWithPath.contains(name);
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (!dynamic) {
      json.put("dynamic", false);
    }
    if (positional) {
      json.put("positional", true);
    }
    ObjectNode properties = json.putObject("properties");
    declarations.forEach(declaration -> properties.set(declaration.name(), declaration.toJson()));
    for (List<String> header : escapedHeaders) {
      header.forEach(json.withArray("escaped_headers").addArray()::add);
    }
    return json;
  }

  private static void checkKey(String key, JsonNode value) {
    if (key.equals("_id")) {
      throw new EsqlfedException(
          ("mappings: _id is not supported beside properties. Expose that column with path:"
                  + " \"properties\": {\"_id\": {\"type\": \"keyword\", \"path\": \"%s\"}}")
              .formatted(value.path("path").asText("id")));
    }
    if (!KEYS.contains(key)) {
      throw new EsqlfedException(
          "mappings: unknown key '" + key + "'. Use dynamic, and put columns under properties");
    }
  }

  private static boolean parseFlag(JsonNode json, String key, boolean byDefault) {
    if (!json.hasNonNull(key)) {
      return byDefault;
    }
    return switch (json.get(key).asText().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new EsqlfedException(
              "mappings: " + key + " must be true or false, not " + json.get(key));
    };
  }

  private static Set<List<String>> parseHeaders(JsonNode json) {
    boolean isValid = json.isArray() || json.isMissingNode() || json.isNull();
    Set<List<String>> headers = new LinkedHashSet<>();
    for (JsonNode header : json) {
      List<String> names = new ArrayList<>();
      header.forEach(name -> names.add(name.textValue()));
      isValid &= header.isArray() && !names.contains(null);
      headers.add(names);
    }
    if (!isValid) {
      throw new EsqlfedException("mappings: escaped_headers must be a list of lists of names");
    }
    return headers;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mappings that
        && dynamic == that.dynamic
        && positional == that.positional
        && escapedHeaders.equals(that.escapedHeaders)
        && declarations.equals(that.declarations);
  }

  @Override
  public int hashCode() {
    return Objects.hash(dynamic, positional, declarations, escapedHeaders);
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
