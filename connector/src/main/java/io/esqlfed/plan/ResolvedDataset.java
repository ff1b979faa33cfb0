package io.esqlfed.plan;

import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Format;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.ScanSpec;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.Mappings;
import io.esqlfed.schema.ResolvedColumn;
import io.esqlfed.storage.StoredFile;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A dataset whose schema is settled. It stays so, while each scan finds its own files.
 *
 * @param evidence the columns of {@link #columns}, with what inference found of each
 * @param schemaWarnings the warnings that hold for every scan, whatever its listing finds
 * @param rowsPerByte in the inspected files; NaN when there were none
 */
public record ResolvedDataset(
    DatasetContext context,
    DatasetFiles files,
    FolderColumns folders,
    List<ResolvedColumn> evidence,
    List<Warning> schemaWarnings,
    double rowsPerByte) {

  /** This dataset under a session's settings, which change values but no types. */
  public ResolvedDataset inSession(RebaseModes modes, ZoneId zone) {
    DatasetContext now = context.inSession(modes, zone);
    FolderColumns rezoned =
        now.zone().equals(context.zone())
            ? folders
            : files.folderColumns(
                evidence.stream().map(each -> each.column().inZone(now.zone())).toList(),
                context.names());
    return new ResolvedDataset(now, files, rezoned, evidence, schemaWarnings, rowsPerByte);
  }

  public Format format() {
    return files.format();
  }

  /** The table's columns, partition keys included. */
  public StructType schema() {
    return folders.schema();
  }

  /** The columns that files fill, and the declared partition keys. */
  public List<Column> columns() {
    return folders.columns();
  }

  /** Mappings that declare those columns so that they read as they do now. */
  public Mappings pin(List<Column> some) {
    return context.definition().mappings().pin(some, folders::isNamedLikeKey);
  }

  /** The columns that folders fill. */
  public StructType partitions() {
    return new StructType(
        Stream.of(schema().fields())
            .filter(field -> folders.isConstant(field.name()))
            .toArray(StructField[]::new));
  }

  /** The warnings of the listing and of the schema. */
  public List<Warning> warnings() {
    return Stream.concat(files.warnings().stream(), schemaWarnings.stream()).distinct().toList();
  }

  public long fileCount() {
    return files.listAll().files().size();
  }

  public long totalBytes() {
    return files.listAll().files().stream().mapToLong(StoredFile::length).sum();
  }

  /** What a scan's tasks need, for these output columns and a filter on the files' columns. */
  public ScanSpec scanSpec(StructType output, Predicate filter, long limit) {
    Set<String> needed = new HashSet<>(filter.columns());
    needed.addAll(List.of(output.fieldNames()));
    boolean needsEveryColumn =
        columns().stream()
            .allMatch(
                column ->
                    column.origin() == Column.Origin.PARTITION_KEY
                        || needed.contains(column.name()));
    return new ScanSpec(
        columns(), output, filter, limit, context.names(), reportsUnknownFields(needsEveryColumn));
  }

  /**
   * A field that inference missed changes only the answer of a query that asked for everything. The
   * lenient modes do not fail for it, so there every scan may tell.
   */
  private boolean reportsUnknownFields(boolean needsEveryColumn) {
    DatasetDefinition definition = context.definition();
    return definition.refusesUndeclaredFields()
        || (definition.refusesMissedFields()
            && (needsEveryColumn || definition.get(Settings.ERROR_MODE) != ErrorMode.FAIL_FAST));
  }
}
