package io.esqlfed.plan;

import io.esqlfed.Warning;
import io.esqlfed.dataset.AddedColumns;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.value.FolderValueParser;
import io.esqlfed.partition.AddedColumn;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.partition.PartitionRules;
import io.esqlfed.read.ScanSpec;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.DatasetSchema;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.StoredFile;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * Holds a dataset whose schema is resolved. The schema stays fixed, while each scan finds its own
 * files.
 *
 * @param evidence has the columns with what inference found about each
 * @param schemaWarnings hold for every scan, whatever its listing finds
 * @param rowsPerByte is measured on the inspected files, or NaN if there were none
 */
public record ResolvedDataset(
    DatasetContext context,
    DatasetFiles files,
    DatasetSchema storedSchema,
    PartitionColumns partitions,
    List<ResolvedColumn> evidence,
    List<Warning> schemaWarnings,
    double rowsPerByte) {

  /** Combines the partition keys and the added columns with the files' columns. */
  public static PartitionColumns partitionColumns(
      DatasetContext context, KeyTypes keys, List<Column> columns, List<AddedColumn> added) {
    DatasetDefinition definition = context.definition();
    var parser = new FolderValueParser(definition.find(Settings.DATETIME_FORMAT).orElse(null));
    var rules =
        new PartitionRules(
            definition.partitioning(),
            definition.get(Settings.PARTITION_SPEC),
            definition.mappings(),
            context.names(),
            parser,
            added);
    return new PartitionColumns(rules, keys, columns);
  }

  static PartitionColumns inZone(DatasetContext context, Format format, DatasetSchema schema) {
    return partitionColumns(
        context,
        schema.keys(),
        schema.columns().stream().map(column -> column.inZone(context.zone())).toList(),
        AddedColumns.of(context, format, schema.hasCorruptColumn()));
  }

  /** Returns this dataset under a session's settings, which change values but no types. */
  public ResolvedDataset inSession(RebaseModes modes, ZoneId zone) {
    DatasetContext updated = context.inSession(modes, zone);
    PartitionColumns zoned =
        updated.zone().equals(context.zone())
            ? partitions
            : inZone(updated, format(), storedSchema);
    return new ResolvedDataset(
        updated, files, storedSchema, zoned, evidence, schemaWarnings, rowsPerByte);
  }

  public Format format() {
    return files.format();
  }

  public FileFormat fileFormat() {
    return FileFormat.of(format(), context);
  }

  /** Returns the table's columns, partition keys included. */
  public StructType schema() {
    return partitions.schema();
  }

  /** Returns the columns that files fill, and the declared partition keys. */
  public List<Column> columns() {
    return partitions.columns();
  }

  /** Returns mappings that declare those columns so that they read as they do in this dataset. */
  public Mappings pin(List<Column> columns) {
    DatasetDefinition definition = context.definition();
    // Without a path, either would be declared as something that the files do not fill.
    String permissive = definition.get(Settings.PERMISSIVE_COLUMN);
    return definition
        .mappings()
        .pin(
            columns,
            name -> partitions.isNamedLikeKey(name) || name.equals(permissive),
            fileFormat().nests());
  }

  /** Returns the declared columns, as inference is given them. */
  public List<Column> declared() {
    return SchemaResolver.declared(context, format(), storedSchema.keys());
  }

  /** Lists every file that a scan without a filter reads. */
  public List<StoredFile> allFiles() {
    return files.select(partitions, Predicate.all(), new QueryListings()).files();
  }

  public List<Warning> warnings() {
    return Stream.concat(files.warnings().stream(), schemaWarnings.stream()).distinct().toList();
  }

  public ScanSpec scanSpec(StructType output, Predicate filter, long limit) {
    return new ScanSpec(context, format(), partitions, output, filter, limit, null);
  }
}
