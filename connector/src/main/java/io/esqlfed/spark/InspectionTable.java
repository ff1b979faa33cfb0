package io.esqlfed.spark;

import io.esqlfed.partition.FileField;
import io.esqlfed.plan.ResolvedDataset;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** Shows an inspection. It equals no other table, so Spark never serves it stale cached rows. */
final class InspectionTable implements SupportsRead, SupportsMetadataColumns {
  private final DatasetTable table;
  private final Inspection inspection;
  private @Nullable ResolvedDataset diagnosed;

  InspectionTable(DatasetTable table, Inspection inspection) {
    this.table = table;
    this.inspection = inspection;
  }

  @Override
  public String name() {
    return table.name() + "." + inspection.name().toLowerCase(Locale.ROOT);
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands it, and every version derives columns().
  public StructType schema() {
    return inspection == Inspection.REJECTS
        ? RejectsScanBuilder.schemaOf(diagnosed())
        : inspection.schema();
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return inspection == Inspection.REJECTS
        ? new MetadataColumn[] {
          new DatasetTable.FileMetadataColumn(
              FileField.OWN_COLUMN, FileField.structOf(FileField.OWN_COLUMN))
        }
        : new MetadataColumn[0];
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return inspection == Inspection.REJECTS
        ? new RejectsScanBuilder(diagnosed(), table.cluster().context())
        : new InspectionScanBuilder();
  }

  /** The partition keys are columns of {@code rejects}, so its schema is resolved once. */
  private synchronized ResolvedDataset diagnosed() {
    if (diagnosed == null) {
      diagnosed = diagnose();
    }
    return diagnosed;
  }

  private ResolvedDataset diagnose() {
    return table.loader(table.context()).forInspection();
  }

  private final class InspectionScanBuilder implements SupportsPushDownRequiredColumns {
    private boolean opensFiles = true;

    @Override
    public void pruneColumns(StructType required) {
      opensFiles =
          !Collections.disjoint(List.of(required.fieldNames()), List.of("dialect", "error"));
    }

    @Override
    public Scan build() {
      return switch (inspection) {
        case FILES -> local(InspectionRows.files(table.context(), table.cluster(), opensFiles));
        case COLUMNS -> local(InspectionRows.columns(diagnose()));
        case WARNINGS -> local(InspectionRows.warnings(diagnose()));
        case REJECTS -> throw new IllegalStateException("rejects has a builder of its own");
      };
    }

    private Scan local(List<InternalRow> rows) {
      return new KnownRows(inspection.schema(), rows);
    }
  }

  record KnownRows(StructType readSchema, List<InternalRow> known) implements LocalScan {
    @Override
    public InternalRow[] rows() {
      return known.toArray(InternalRow[]::new);
    }
  }
}
