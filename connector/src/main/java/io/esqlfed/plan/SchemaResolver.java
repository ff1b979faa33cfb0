package io.esqlfed.plan;

import static java.util.Objects.requireNonNullElse;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.AddedColumns;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.dataset.UnknownFields;
import io.esqlfed.format.FileFormat;
import io.esqlfed.index.DatasetIndex;
import io.esqlfed.metadata.Cluster;
import io.esqlfed.partition.AddedColumn;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.DatasetSchema;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.InspectedFile;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.MergedColumn;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.Overlay;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.schema.SchemaConflicts;
import io.esqlfed.schema.SchemaEvolution;
import io.esqlfed.schema.SchemaWarnings;
import io.esqlfed.setting.Format;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves a dataset's schema from its declarations and its inspected files. */
public final class SchemaResolver {
  private final DatasetContext context;
  private final DatasetDefinition definition;
  private final NameMatching names;

  private final DatasetFiles files;
  private final FileFormat format;
  private final List<AddedColumn> added;
  private final @Nullable SchemaEvolution evolution;

  /** The schema extends {@code earlier}, unless that is null. */
  public SchemaResolver(DatasetContext given, DatasetFiles files, @Nullable DatasetSchema earlier) {
    this.context = files.knownFormat().map(given::forFormat).orElse(given);
    this.definition = context.definition();
    this.names = context.names();
    this.files = files;
    this.format = FileFormat.of(files.format(), context);
    this.added = AddedColumns.of(context, files.format(), false);
    // A stored type is for good, so even a first version waits for a sparse field to show its own.
    boolean isSparse = !format.expectsEveryColumn();
    boolean startsEmpty =
        definition.isSet(Settings.SCHEMA_LOCATION) && isSparse && format.infersTypes();
    this.evolution =
        earlier == null && !startsEmpty
            ? null
            : new SchemaEvolution(
                requireNonNullElse(earlier, DatasetSchema.EMPTY),
                names,
                format.nests(),
                format.equatesDottedNames(),
                isSparse);
  }

  public static ResolvedDataset resolve(DatasetContext context, Cluster cluster) {
    return new SchemaResolver(context, DatasetFiles.discover(context), null).infer(cluster, false);
  }

  /**
   * Inspects the files. When {@code diagnosing}, sampling skips malformed records, and a conflict
   * only warns.
   */
  public ResolvedDataset infer(Cluster cluster, boolean diagnosing) {
    return infer(cluster, diagnosing, DatasetIndex.NONE);
  }

  /** Infers likewise, but takes the schemas that the index has in place of samples. */
  public ResolvedDataset infer(Cluster cluster, boolean diagnosing, DatasetIndex index) {
    KeyTypes keys = keys(key -> true);
    List<Column> declared = declared(keys);
    List<InspectedFile> inspected =
        new FileInspector(
                context, cluster, index, files, diagnosing || definition.isLenient(), declared)
            .inspect();
    List<MergedColumn> merged =
        format.merge(inspected, evolution == null ? List.of() : evolution.structs());
    List<ResolvedColumn> overlaid = overlay(declared, merged);
    List<Warning> warnings = new ArrayList<>();
    try {
      refuseConflicts(inspected, merged, overlaid);
    } catch (EsqlfedException conflict) {
      if (!diagnosing) {
        throw conflict;
      }
      warnings.add(new Warning("schema_conflict", String.valueOf(conflict.getMessage())));
    }
    warnings.addAll(SchemaWarnings.of(inspected, overlaid, names, format.expectsEveryColumn()));
    return dataset(
        keys,
        definition.mappings().dynamic()
            ? evolved(declared, merged, overlaid)
            : overlay(declared, List.of()),
        inspected,
        warnings);
  }

  /**
   * Gives the earlier schema, under today's declarations, and opens no file. The only keys that it
   * gains are declared columns.
   */
  public ResolvedDataset restore() {
    List<Column> columns = format.declaredColumns();
    KeyTypes keys =
        keys(
            key ->
                columns.stream()
                    .anyMatch(
                        column ->
                            !column.isRenamed()
                                && names.key(column.name()).equals(names.key(key))));
    List<Column> declared = declared(keys);
    List<ResolvedColumn> onlyDeclared = overlay(declared, List.of());
    return dataset(
        keys,
        definition.mappings().dynamic() ? evolved(declared, List.of(), onlyDeclared) : onlyDeclared,
        List.of(),
        List.of());
  }

  private KeyTypes keys(Predicate<String> isWanted) {
    KeyTypes found = files.keyTypes(names);
    return evolution == null ? found : evolution.keys(found, isWanted);
  }

  private List<Column> declared(KeyTypes keys) {
    return declared(context, files.format(), keys);
  }

  static List<Column> declared(DatasetContext context, Format format, KeyTypes keys) {
    FileFormat reader = FileFormat.of(format, context);
    List<AddedColumn> added = AddedColumns.of(context, format, false);
    return reader.bindDeclared(
        ResolvedDataset.partitionColumns(context, keys, reader.declaredColumns(), added).columns());
  }

  private List<ResolvedColumn> overlay(List<Column> declared, List<MergedColumn> merged) {
    return Overlay.apply(declared, merged, names, format.nests());
  }

  /**
   * Returns the earlier columns with the merged ones added, or {@code fresh} if there is no earlier
   * schema.
   */
  private List<ResolvedColumn> evolved(
      List<Column> declared, List<MergedColumn> merged, List<ResolvedColumn> fresh) {
    if (evolution == null) {
      return fresh;
    }
    Predicate<String> isReserved =
        name -> added.stream().anyMatch(column -> names.key(column.name()).equals(names.key(name)));
    List<MergedColumn> columns = evolution.columns(merged, declared, isReserved);
    // Inference makes a map only of an object that has too many keys.
    boolean isTooWide =
        columns.size() > Math.max(format.maxFields(), evolution.earlier().columns().size())
            || (format.infersTypes() && evolution.hasMapForStruct(merged));
    if (isTooWide && definition.rescues()) {
      return overlay(declared, evolution.columns(List.of(), declared, isReserved));
    } else if (isTooWide) {
      throw new EsqlfedException(
          "With its new fields, the schema in schema_location would have more than schema_max_fields (%s). Raise it, or set rescued_column."
              .formatted(format.maxFields()));
    }
    return overlay(declared, columns);
  }

  private ResolvedDataset dataset(
      KeyTypes keys,
      List<ResolvedColumn> columns,
      List<InspectedFile> inspected,
      List<Warning> warnings) {
    List<FileSchema.Text> texts =
        inspected.stream().flatMap(file -> Stream.ofNullable(file.schema().text())).toList();
    Set<List<String>> escapedHeaders =
        new LinkedHashSet<>(evolution == null ? List.of() : evolution.earlier().escapedHeaders());
    texts.stream()
        .flatMap(text -> Stream.ofNullable(text.escapedHeader()))
        .forEach(escapedHeaders::add);
    boolean hasCorruptColumn =
        (evolution != null && evolution.earlier().hasCorruptColumn())
            || (format.infersCorruptColumn()
                && definition.followsSparksPermissive()
                && texts.stream().anyMatch(FileSchema.Text::hasMalformed));
    var schema =
        new DatasetSchema(
            columns.stream().map(ResolvedColumn::column).toList(),
            keys,
            List.copyOf(escapedHeaders),
            hasCorruptColumn);
    PartitionColumns partitions = ResolvedDataset.inZone(context, files.format(), schema);
    return new ResolvedDataset(
        context.withEscapedHeaders(schema.escapedHeaders()),
        files,
        schema,
        partitions,
        columns.stream()
            .map(each -> new ResolvedColumn(each.column().inZone(context.zone()), each.found()))
            .toList(),
        Stream.concat(partitions.warnings().stream(), warnings.stream()).toList(),
        rowsPerByte(inspected));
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
