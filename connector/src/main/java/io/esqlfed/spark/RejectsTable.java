package io.esqlfed.spark;

import io.esqlfed.plan.ResolvedDataset;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.connector.catalog.SupportsMetadataColumns;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows {@code inspect=rejects}. Its partition keys are columns, so the dataset's schema is
 * resolved only once.
 */
final class RejectsTable implements SupportsRead, SupportsMetadataColumns {
  private final String name;
  private final Supplier<ResolvedDataset> diagnose;
  private final SparkContext spark;
  private @Nullable ResolvedDataset dataset;

  RejectsTable(String name, Supplier<ResolvedDataset> diagnose, SparkContext spark) {
    this.name = name;
    this.diagnose = diagnose;
    this.spark = spark;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands it, and every version derives columns().
  public StructType schema() {
    return RejectsScanBuilder.schemaOf(dataset());
  }

  @Override
  public MetadataColumn[] metadataColumns() {
    return new MetadataColumn[] {FileMetadataColumn.OWN};
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new RejectsScanBuilder(dataset(), spark);
  }

  private synchronized ResolvedDataset dataset() {
    if (dataset == null) {
      dataset = diagnose.get();
    }
    return dataset;
  }
}
