package io.esqlfed.format.infer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Converts the schema of a text file that was inspected whole to and from the JSON that an index
 * stores.
 */
public final class FileSchemaJson {
  private FileSchemaJson() {}

  public static String write(FileSchema schema) {
    FileSchema.Text text = requireNonNull(schema.text());
    ObjectNode json =
        Json.object()
            .put("rows", schema.estimatedRows())
            .put("text_bytes", text.estimatedBytes())
            .put("dialect", schema.dialect())
            .put("malformed", text.hasMalformed());
    if (text.escapedHeader() != null) {
      text.escapedHeader().forEach(json.putArray("escaped_header")::add);
    }
    schema
        .warnings()
        .forEach(
            each -> json.withArray("warnings").addArray().add(each.code()).add(each.message()));
    writeColumns(schema.columns(), json.putArray("columns"));
    return json.toString();
  }

  public static FileSchema read(String stored, NameMatching names) {
    JsonNode json = Json.parse("schema", stored);
    return new FileSchema(
        readColumns(json.path("columns"), names),
        json.path("rows").longValue(),
        json.path("dialect").asText(),
        Json.list(
            json.path("warnings"),
            each -> new Warning(each.path(0).asText(), each.path(1).asText())),
        new FileSchema.Text(
            json.path("text_bytes").longValue(),
            true,
            json.path("malformed").asBoolean(),
            json.has("escaped_header")
                ? Json.list(json.path("escaped_header"), JsonNode::asText)
                : null));
  }

  private static void writeColumns(List<FileColumn> columns, ArrayNode json) {
    for (FileColumn column : columns) {
      ObjectNode entry = json.addObject();
      column.path().segments().forEach(entry.putArray("path")::add);
      writeType((InferredTextType) column.inferredType(), entry);
    }
  }

  private static List<FileColumn> readColumns(JsonNode json, NameMatching names) {
    return Json.list(
        json,
        entry ->
            new FileColumn(
                new ColumnPath(Json.list(entry.path("path"), JsonNode::asText)),
                readType(entry, names)));
  }

  private static void writeType(InferredTextType type, ObjectNode json) {
    type.scalars()
        .forEach(
            (delimiter, evidence) ->
                writeEvidence(evidence, json.withArray("scalars").addArray().add((int) delimiter)));
    if (type.elements() != null) {
      writeType(type.elements(), json.put("filled", type.hasFilledArray()).putObject("elements"));
    }
    if (type.fields() != null) {
      writeColumns(type.fields(), json.putArray("fields"));
    }
    if (type.mapValues() != null) {
      writeType(type.mapValues(), json.putObject("values"));
    }
  }

  private static InferredTextType readType(JsonNode json, NameMatching names) {
    Map<Character, TypeEvidence> scalars = new TreeMap<>();
    json.path("scalars")
        .forEach(each -> scalars.put((char) each.path(0).intValue(), readEvidence(each)));
    return new InferredTextType(
        scalars,
        json.has("elements") ? readType(json.path("elements"), names) : null,
        json.path("filled").asBoolean(),
        json.has("fields") ? readColumns(json.path("fields"), names) : null,
        json.has("values") ? readType(json.path("values"), names) : null,
        names);
  }

  /** Outliers are left out once no type is typical, because no merge can make them matter again. */
  private static void writeEvidence(TypeEvidence evidence, ArrayNode json) {
    json.add(evidence.candidates())
        .add(evidence.flags())
        .add(evidence.integerDigits())
        .add(evidence.scale());
    Outliers outliers = evidence.outliers();
    if (outliers.typicalCandidates() != 0) {
      json.add(outliers.typicalCandidates())
          .add(outliers.typicalValues())
          .add(outliers.count())
          .add(outliers.first());
    }
  }

  private static TypeEvidence readEvidence(JsonNode json) {
    return new TypeEvidence(
        json.path(1).intValue(),
        json.path(2).intValue(),
        json.path(3).intValue(),
        json.path(4).intValue(),
        new Outliers(
            json.path(5).intValue(),
            json.path(6).longValue(),
            json.path(7).longValue(),
            json.path(8).textValue()));
  }
}
