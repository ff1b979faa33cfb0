package io.esqlfed.console.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.console.output.Cells;
import io.esqlfed.console.output.Failures;
import io.esqlfed.console.table.TableSession;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Settings;
import io.esqlfed.partition.KeyColumn;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.setting.Json;
import io.esqlfed.spark.DatasetAccess;
import io.esqlfed.spark.DatasetTable;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Shows the files, columns, rows and warnings that an unsaved definition would give. */
record Preview(DatasetDefinition definition, ServedCatalog catalog, SparkSession spark) {
  private static final int FILES_SHOWN = 100;
  private static final int ROWS_SHOWN = 50;
  private static final int LONGEST_CELL = 1000;

  JsonNode toJson() {
    Storage storage = catalog.storage(definition);
    // A preview stores nothing, and reads only the files.
    DatasetDefinition unstored =
        definition.changed(
            Map.of(), Set.of(Settings.SCHEMA_LOCATION.key(), Settings.INDEX_LOCATION.key()));
    var table =
        new DatasetTable("preview", new DatasetAccess(unstored, () -> storage, spark, null));
    ResolvedDataset dataset = table.resolved();
    ObjectNode json = Json.object().put("format", dataset.format().label());
    List<StoredFile> files = dataset.files().listAll().files();
    addFiles(files, json);
    addColumns(dataset, json.putArray("columns"));
    json.set(
        "escaped_headers",
        dataset.context().definition().mappings().toJson().get("escaped_headers"));
    ArrayNode warnings = json.putArray("warnings");
    for (Warning warning : dataset.warnings()) {
      warnings.addObject().put("code", warning.code()).put("message", warning.message());
    }
    // A bad row must not hide the columns, since retyping one may fix it.
    try (var session = new TableSession(spark, table)) {
      var problems = new FirstProblems(dataset, files);
      json.set("problems", problems.toJson());
      addRows(
          problems.dropsEveryRow() ? List.of() : session.table().takeAsList(ROWS_SHOWN),
          dataset.schema(),
          json.putArray("rows"));
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      json.put("rows_error", Failures.message(e));
    }
    return json;
  }

  private static void addFiles(List<StoredFile> files, ObjectNode json) {
    json.put("file_count", files.size())
        .put("bytes", files.stream().mapToLong(StoredFile::length).sum());
    ArrayNode shown = json.putArray("files");
    files.stream()
        .limit(FILES_SHOWN)
        .forEach(file -> shown.addObject().put("path", file.path()).put("size", file.length()));
  }

  private static void addColumns(ResolvedDataset dataset, ArrayNode columns) {
    Map<String, List<Column>> byName =
        dataset.columns().stream()
            .collect(Collectors.groupingBy(column -> column.path().segments().get(0)));

    Map<String, ResolvedColumn> inFiles = foundInFiles(dataset);
    for (StructField field : dataset.schema().fields()) {
      KeyColumn key = dataset.partitions().key(ColumnPath.of(field.name()));
      ObjectNode entry =
          columns
              .addObject()
              .put("name", field.name())
              .put("spark_type", field.dataType().catalogString())
              .put("partition", key != null);
      List<Column> parts =
          byName.getOrDefault(
              field.name(), List.of(Column.declared(field.name(), field.dataType())));
      // An added column needs no declaration, and a key that a column hides can have none.
      if (key == null ? byName.containsKey(field.name()) : key.fills() == null) {
        addDeclarations(dataset, parts, inFiles, entry);
      }
    }
  }

  /**
   * Adds the mapping that declares a column as it is, or under {@code fields} one for each field.
   */
  private static void addDeclarations(
      ResolvedDataset dataset,
      List<Column> parts,
      Map<String, ResolvedColumn> inFiles,
      ObjectNode entry) {
    JsonNode properties;
    try {
      properties = dataset.pin(parts).toJson().path("properties");
    } catch (EsqlfedException undeclarable) {
      return;
    }
    for (Map.Entry<String, JsonNode> property : properties.properties()) {
      boolean isWhole = property.getKey().equals(entry.path("name").asText());
      ObjectNode declaration =
          isWhole ? entry : entry.withArray("fields").addObject().put("name", property.getKey());
      declaration.setAll((ObjectNode) property.getValue());
      Optional.ofNullable(inFiles.get(property.getKey()))
          .flatMap(resolved -> inferredType(dataset, resolved))
          .ifPresent(type -> declaration.put("inferred_type", type));
    }
  }

  /**
   * Returns the type that a column would have if it were not declared, in the words of a mapping.
   */
  private static Optional<String> inferredType(ResolvedDataset dataset, ResolvedColumn resolved) {
    Column column = resolved.column();
    Column inferred =
        Column.inferred(
                column.path(), column.source(), requireNonNull(resolved.found()).inferredType())
            .inZone(dataset.context().zone());
    try {
      return Mappings.NONE
          .pin(List.of(inferred), key -> false, false)
          .toJson()
          .path("properties")
          .findValuesAsText("type")
          .stream()
          .findFirst();
    } catch (EsqlfedException undeclarable) {
      return Optional.empty();
    }
  }

  /** Returns the columns that the files have, under each name that a mapping may give them. */
  private static Map<String, ResolvedColumn> foundInFiles(ResolvedDataset dataset) {
    Map<String, ResolvedColumn> byName = new HashMap<>();
    for (ResolvedColumn resolved : dataset.evidence()) {
      if (resolved.found() != null && !resolved.column().isParent()) {
        byName.putIfAbsent(resolved.column().name(), resolved);
        byName.putIfAbsent(resolved.column().path().quoted(), resolved);
      }
    }
    return byName;
  }

  /** Adds the cells as text, since JavaScript's numbers would round a long. */
  private static void addRows(List<Row> rows, StructType schema, ArrayNode json) {
    for (Row row : rows) {
      ArrayNode cells = json.addArray();
      Cells.texts(row, schema)
          .forEach(text -> cells.add(StringUtils.abbreviate(text, LONGEST_CELL)));
    }
  }
}
