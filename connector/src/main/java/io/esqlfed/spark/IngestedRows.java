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
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** Lists each file in the log of a stream's checkpoint. */
final class IngestedRows {
  static final String INSPECTION = "ingested";

  private static final StructType SCHEMA =
      StructType.fromDDL(
          "path string, size bigint, modified timestamp, batch bigint, committed boolean");

  private IngestedRows() {}

  static InspectionTable table(Storage storage, String location) {
    return new InspectionTable("esqlfed." + INSPECTION, SCHEMA, wanted -> of(storage, location));
  }

  private static List<InternalRow> of(Storage storage, String location) {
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
