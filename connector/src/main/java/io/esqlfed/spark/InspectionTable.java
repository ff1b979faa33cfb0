package io.esqlfed.spark;

import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.plan.SchemaResolver;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Shows an inspection. It equals no other table, so Spark never serves it stale cached rows. */
final class InspectionTable implements SupportsRead {
  private final DatasetTable table;
  private final Inspection inspection;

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
    return inspection.schema();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new InspectionScanBuilder();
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
        case REJECTS -> RejectsScan.of(diagnose(), table.cluster().context());
      };
    }

    private ResolvedDataset diagnose() {
      return SchemaResolver.diagnose(table.context(), table.cluster());
    }

    private Scan local(List<InternalRow> rows) {
      return new KnownRows(inspection.schema(), rows);
    }
  }

  private record KnownRows(StructType readSchema, List<InternalRow> known) implements LocalScan {
    @Override
    public InternalRow[] rows() {
      return known.toArray(InternalRow[]::new);
    }
  }
}
