package io.esqlfed.plan;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.dataset.UnknownFields;
import io.esqlfed.format.FileFormat;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.DatasetSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaConflicts;
import io.esqlfed.schema.SchemaWarnings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Resolves a dataset's schema from its declarations and its inspected files. */
public final class SchemaResolver {
  private final DatasetContext context;
  private final DatasetDefinition definition;
  private final NameMatching names;
  private final Cluster cluster;
  private final boolean diagnosing;
  private final DatasetFiles files;
  private final FileFormat format;

  private SchemaResolver(DatasetContext context, Cluster cluster, boolean diagnosing) {
    this.context = context;
    this.definition = context.definition();
    this.names = context.names();
    this.cluster = cluster;
    this.diagnosing = diagnosing;
    this.files = DatasetFiles.discover(context);
    this.format = FileFormat.of(files.format(), context);
  }

  public static ResolvedDataset resolve(DatasetContext context, Cluster cluster) {
    return new SchemaResolver(context, cluster, false).resolve();
  }

  /** Resolves for an inspection: sampling skips malformed records, and a conflict only warns. */
  public static ResolvedDataset diagnose(DatasetContext context, Cluster cluster) {
    return new SchemaResolver(context, cluster, true).resolve();
  }

  private ResolvedDataset resolve() {
    KeyTypes keys = files.keyTypes(names);
    List<Column> declared =
        format.bindDeclared(
            ResolvedDataset.partitionColumns(context, keys, format.declaredColumns()).columns());
    List<InspectedFile> inspected =
        new FileInspector(
                context, cluster, files, format, diagnosing || definition.isLenient(), declared)
            .inspect();
    List<MergedColumn> merged = format.merge(inspected);
    List<ResolvedColumn> overlaid = Overlay.apply(declared, merged, names, format.nests());
    List<ResolvedColumn> columns =
        definition.mappings().dynamic()
            ? overlaid
            : Overlay.apply(declared, List.of(), names, format.nests());
    var schema =
        new DatasetSchema(
            columns.stream().map(ResolvedColumn::column).toList(), keys, escapedHeaders(inspected));
    PartitionColumns partitions = ResolvedDataset.inZone(context, schema);

    List<Warning> warnings = new ArrayList<>(partitions.warnings());
    try {
      refuseConflicts(inspected, merged, overlaid);
    } catch (EsqlfedException conflict) {
      if (!diagnosing) {
        throw conflict;
      }
      warnings.add(new Warning("schema_conflict", String.valueOf(conflict.getMessage())));
    }
    warnings.addAll(SchemaWarnings.of(inspected, overlaid, names, format.expectsEveryColumn()));
    return new ResolvedDataset(
        context.withEscapedHeaders(schema.escapedHeaders()),
        files,
        schema,
        partitions,
        columns.stream()
            .map(each -> new ResolvedColumn(each.column().inZone(context.zone()), each.found()))
            .toList(),
        warnings,
        rowsPerByte(inspected));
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
      SchemaConflicts.requireDeclaredColumns(inspected, columns, isWhole && !ignoresOthers);
      SchemaConflicts.requireSameColumns(
          columns.stream().filter(each -> !isWhole || each.column().isDeclared()).toList());
    }
    format.checkSchema(inspected, merged, columns);
  }

  /** Returns NaN if no file was inspected. */
  private static double rowsPerByte(List<InspectedFile> inspected) {
    return inspected.stream().mapToDouble(file -> file.schema().estimatedRows()).sum()
        / inspected.stream().mapToDouble(InspectedFile::length).sum();
  }
}
