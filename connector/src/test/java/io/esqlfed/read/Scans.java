package io.esqlfed.read;

import io.esqlfed.dataset.AddedColumns;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.filter.Predicate;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.plan.ResolvedDataset;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.KeyTypes;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.setting.Format;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import io.esqlfed.storage.Storage;
import io.esqlfed.storage.StoredFile;
import io.esqlfed.storage.local.LocalStorage;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructType;

/** Builds the inputs of a read, for tests that have no Spark session and no listing. */
public final class Scans {
  public static final FileConstants NO_CONSTANTS = constants(Map.of(), Map.of());

  private Scans() {}

  public static DatasetContext context(
      DatasetDefinition definition, Storage storage, Limits limits) {
    return new DatasetContext(
        definition, storage, limits, NameMatching.IGNORE_CASE, RebaseModes.UNSET, ZoneOffset.UTC);
  }

  public static DatasetContext context(DatasetDefinition definition) {
    return context(definition, LocalStorage.INSTANCE, Limits.DEFAULT);
  }

  public static FileConstants constants(Map<String, Object> keys, Map<String, String> fills) {
    return new FileConstants(new StoredFile("/data/a", 1, 0), keys, fills, Map.of());
  }

  /** Describes a scan of a dataset that has no partition keys. */
  public static ScanSpec spec(
      DatasetContext context,
      Format format,
      List<Column> columns,
      StructType output,
      Predicate filter,
      long limit) {
    var noKeys = new KeyTypes(Map.of(), 0, false);
    return new ScanSpec(
        context,
        format,
        ResolvedDataset.partitionColumns(
            context, noKeys, columns, AddedColumns.of(context, format, false)),
        output,
        filter,
        limit,
        null);
  }

  public static Split split(FileBytes file, long start, long end) {
    return new Split(new StoredFile(file.path(), file.length(), 0), new ByteRange(start, end));
  }
}
