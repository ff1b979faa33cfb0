package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.dataset.UnknownFields;
import io.esqlfed.format.parquet.ParquetFormat;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Conflicts;
import io.esqlfed.schema.FieldLimit;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaMerge;
import io.esqlfed.schema.SchemaWarnings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds a dataset's one schema, from its declarations and from the files that have a say. */
public final class SchemaResolver {
  private final DatasetContext context;
  private final DatasetDefinition definition;
  private final NameMatching names;
  private final Cluster cluster;
  private final boolean diagnosing;
  private final DatasetFiles files;

  private SchemaResolver(DatasetContext context, Cluster cluster, boolean diagnosing) {
    this.context = context;
    this.definition = context.definition();
    this.names = context.names();
    this.cluster = cluster;
    this.diagnosing = diagnosing;
    this.files = context.discover();
  }

  /** The schema for a query. */
  public static ResolvedDataset resolve(DatasetContext context, Cluster cluster) {
    return new SchemaResolver(context, cluster, false).resolve();
  }

  /**
   * The schema for a user who is looking for a problem: sampling passes over malformed records, and
   * a conflict that would fail a query is a warning.
   */
  public static ResolvedDataset diagnose(DatasetContext context, Cluster cluster) {
    return new SchemaResolver(context, cluster, true).resolve();
  }

  private ResolvedDataset resolve() {
    List<Column> declared = declaredColumns();
    List<InspectedFile> inspected =
        new FileInspector(context, cluster, files, diagnosing || isLenient(), declared).inspect();
    var limit =
        new FieldLimit(
            context.limits().schemaMaxFields(definition, files.format()),
            files.format() == Format.NDJSON);
    List<MergedColumn> merged = SchemaMerge.merge(inspected, names, limit);
    if (files.format() == Format.NDJSON) {
      merged = SchemaMerge.withoutEmptyParents(merged, names);
    }
    List<ResolvedColumn> laid = Overlay.lay(declared, merged, names);
    List<ResolvedColumn> columns =
        (definition.mappings().dynamic() ? laid : Overlay.lay(declared, List.of(), names))
            .stream()
                .map(each -> new ResolvedColumn(each.column().inZone(context.zone()), each.found()))
                .toList();
    FolderColumns folders =
        files.folderColumns(columns.stream().map(ResolvedColumn::column).toList(), names);

    List<Warning> warnings = new ArrayList<>(folders.warnings());
    try {
      refuseConflicts(inspected, merged, laid);
    } catch (EsqlfedException conflict) {
      if (!diagnosing) {
        throw conflict;
      }
      warnings.add(new Warning("schema_conflict", String.valueOf(conflict.getMessage())));
    }
    warnings.addAll(SchemaWarnings.of(inspected, laid, names, isDelimited()));
    return new ResolvedDataset(
        context.withEscapedHeaders(escapedHeaders(inspected)),
        files,
        folders,
        columns,
        warnings,
        rowsPerByte(inspected));
  }

  /** With partition keys marked, and with the sources that a file without a header needs. */
  private List<Column> declaredColumns() {
    Mappings mappings = definition.mappings();
    if (mappings.columns().isEmpty()) {
      return List.of();
    }
    List<Column> declared = files.folderColumns(mappings.columns(), names).columns();
    if (!isDelimited()
        || definition.get(Settings.HEADER_ROW)
        || declared.stream().anyMatch(column -> mappings.hasPath(column.name()))) {
      return declared;
    }
    return Overlay.byPosition(declared, definition.get(Settings.COLUMN_PREFIX), names);
  }

  private static List<List<String>> escapedHeaders(List<InspectedFile> inspected) {
    return inspected.stream()
        .flatMap(file -> Stream.ofNullable(file.schema().text()))
        .flatMap(text -> Stream.ofNullable(text.escapedHeader()))
        .distinct()
        .toList();
  }

  private void refuseConflicts(
      List<InspectedFile> inspected, List<MergedColumn> merged, List<ResolvedColumn> columns) {
    if (definition.schemaResolution() == SchemaResolution.STRICT) {
      boolean ignoresOthers = definition.get(Settings.UNKNOWN_FIELDS) == UnknownFields.IGNORE;
      boolean isWhole = !definition.mappings().dynamic();
      Conflicts.requireDeclaredColumns(inspected, columns, isWhole && !ignoresOthers);
      Conflicts.requireSameColumns(
          columns.stream().filter(each -> !isWhole || each.column().isDeclared()).toList());
    }
    if (isDelimited() && !definition.isSet(Settings.SCHEMA_RESOLUTION)) {
      Conflicts.requireRelatedHeaders(inspected, merged);
    }
    if (files.format() == Format.PARQUET) {
      Conflicts.requireConvertible(
          columns, (type, column) -> ParquetFormat.canRead(type, column, names), isLenient());
    }
  }

  /** NaN when no file was inspected. */
  private static double rowsPerByte(List<InspectedFile> inspected) {
    return inspected.stream().mapToDouble(file -> file.schema().estimatedRows()).sum()
        / inspected.stream().mapToDouble(InspectedFile::length).sum();
  }

  private boolean isDelimited() {
    return files.format() == Format.CSV || files.format() == Format.TSV;
  }

  private boolean isLenient() {
    return definition.get(Settings.ERROR_MODE) != ErrorMode.FAIL_FAST;
  }
}
