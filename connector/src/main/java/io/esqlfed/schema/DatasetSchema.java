package io.esqlfed.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.setting.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/**
 * Holds the result of resolving a schema. It names no file, so it can be stored and used with
 * another listing. Its columns get their time zone when a query runs.
 *
 * @param escapedHeaders are the CSV headers whose files are known to use backslash escapes
 * @param hasCorruptColumn is whether inference met broken records, for which Spark adds a column
 */
public record DatasetSchema(
    List<Column> columns,
    KeyTypes keys,
    List<List<String>> escapedHeaders,
    boolean hasCorruptColumn) {
  public static final DatasetSchema EMPTY =
      new DatasetSchema(List.of(), new KeyTypes(Map.of(), 0, false), List.of(), false);

  private static final int FORMAT_VERSION = 1;

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("format_version", FORMAT_VERSION);
    columns.forEach(column -> write(column, json.withArray("columns").addObject()));
    keys.byKey()
        .forEach(
            (key, type) -> json.withArray("partition_keys").addArray().add(key).add(type.name()));
    json.put("sampled_paths", keys.sampleSize()).put("hive_style", keys.isHiveStyle());
    escapedHeaders.forEach(
        header -> header.forEach(json.withArray("escaped_headers").addArray()::add));
    return json.put("corrupt_column", hasCorruptColumn);
  }

  public static DatasetSchema parse(JsonNode json) {
    if (json.path("format_version").intValue() != FORMAT_VERSION) {
      throw new EsqlfedException(
          "The stored schema has format_version %s, which this release cannot read."
              .formatted(json.get("format_version")));
    }
    Map<String, KeyType> keys = new LinkedHashMap<>();
    json.path("partition_keys")
        .forEach(key -> keys.put(key.get(0).asText(), KeyType.valueOf(key.get(1).asText())));
    return new DatasetSchema(
        Json.list(json.path("columns"), DatasetSchema::read),
        new KeyTypes(
            keys,
            json.required("sampled_paths").intValue(),
            json.required("hive_style").asBoolean()),
        Json.list(json.path("escaped_headers"), header -> Json.list(header, JsonNode::asText)),
        json.path("corrupt_column").asBoolean());
  }

  private static void write(Column column, ObjectNode json) {
    if (column.path().depth() > 1) {
      column.path().parent().segments().forEach(json.putArray("struct")::add);
    }
    json.put("name", column.path().last())
        .put("origin", column.origin().name())
        .put("constraint", column.constraint().name())
        .put("format", column.format())
        .put("nullable", column.nullable())
        .set("type", Json.parse("type", column.type().json()));
    column.source().segments().forEach(json.putArray("source")::add);
    column
        .otherSources()
        .forEach(
            other -> other.segments().forEach(json.withArray("other_sources").addArray()::add));
    json.set("notation", Notation.toJson(column.valueFormats()));
  }

  private static Column read(JsonNode json) {
    String name = json.required("name").asText();
    return new Column(
        new ColumnPath(Json.list(json.path("struct"), JsonNode::asText)).child(name),
        new ColumnPath(Json.list(json.required("source"), JsonNode::asText)),
        Json.list(
            json.path("other_sources"),
            other -> new ColumnPath(Json.list(other, JsonNode::asText))),
        DataType.fromJson(json.required("type").toString()),
        Column.Origin.valueOf(json.required("origin").asText()),
        Column.Constraint.valueOf(json.required("constraint").asText()),
        json.required("format").textValue(),
        Notation.parse(name, json.required("notation")),
        json.required("nullable").asBoolean(),
        ColumnZone.UTC);
  }
}
