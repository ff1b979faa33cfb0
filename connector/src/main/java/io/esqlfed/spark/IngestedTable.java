package io.esqlfed.spark;

import io.esqlfed.EsqlfedException;
import io.esqlfed.partition.FileField;
import io.esqlfed.spark.internal.Rows;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.stream.Amendments;
import io.esqlfed.stream.Checkpoint;
import io.esqlfed.stream.FileLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Lists each file in the log of a stream's checkpoint. */
final class IngestedTable implements SupportsRead {
  static final String INSPECTION = "ingested";

  private static final StructType SCHEMA =
      StructType.fromDDL(
          "path string, size bigint, modified timestamp, batch bigint, committed boolean");

  private final Storage storage;
  private final String location;

  IngestedTable(Storage storage, String location) {
    this.storage = storage;
    this.location = location;
  }

  @Override
  public String name() {
    return "esqlfed." + INSPECTION;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 demands it, and every version derives columns().
  public StructType schema() {
    return SCHEMA;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return () -> new InspectionTable.KnownRows(SCHEMA, rows());
  }

  private List<InternalRow> rows() {
    var checkpoint = new Checkpoint(storage, storage.qualify(location));
    // This is read first, so that no batch is shown as committed before it is.
    long committed = checkpoint.lastCommitted();
    List<FileLog> logs =
        checkpoint.sourceFolders().stream()
            .map(folder -> new FileLog(storage, folder))
            .filter(log -> log.size() > 0)
            .toList();
    if (logs.isEmpty()) {
      throw new EsqlfedException(
          checkpoint.root() + " is not the checkpoint of an esqlfed stream that has started.");
    }
    List<InternalRow> rows = new ArrayList<>();
    for (FileLog log : logs) {
      var amendments = new Amendments();
      log.forEach(amendments::add);
      log.forEach(
          entry -> {
            Long batch = entry.batch();
            for (StoredFile file : amendments.filesOf(entry)) {
              rows.add(
                  Rows.of(
                      file.path(),
                      file.length(),
                      FileField.MODIFIED.of(file),
                      batch,
                      batch != null && batch <= committed));
            }
          });
    }
    return rows;
  }
}
