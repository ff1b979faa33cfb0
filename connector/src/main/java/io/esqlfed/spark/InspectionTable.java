package io.esqlfed.spark;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Shows rows that the driver builds for each query. It equals no other table, so Spark never serves
 * it stale cached rows.
 */
final class InspectionTable implements SupportsRead {
  private final String name;
  private final StructType schema;
  private final Function<StructType, List<InternalRow>> rows;

  /** The function gets the columns that a query wants, and returns rows of all the columns. */
  InspectionTable(String name, StructType schema, Function<StructType, List<InternalRow>> rows) {
    this.name = name;
    this.schema = schema;
    this.rows = rows;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands it, and every version derives columns().
  public StructType schema() {
    return schema;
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
    private StructType wanted = schema;

    @Override
    public void pruneColumns(StructType required) {
      wanted = required;
    }

    @Override
    public Scan build() {
      return new KnownRows(schema, rows.apply(wanted));
    }
  }

  private record KnownRows(StructType readSchema, List<InternalRow> known) implements LocalScan {
    @Override
    public InternalRow[] rows() {
      return known.toArray(InternalRow[]::new);
    }
  }
}
