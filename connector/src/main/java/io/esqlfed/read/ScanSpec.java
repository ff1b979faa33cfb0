package io.esqlfed.read;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.FileFormat;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.schema.Column;
import io.esqlfed.setting.Format;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * Describes one scan, and is the same in each of its tasks.
 *
 * @param filter tests only file columns
 * @param limit is the most rows that a task returns, or {@code Long.MAX_VALUE} for all
 */
public record ScanSpec(
    DatasetContext context,
    Format format,
    PartitionColumns partitions,
    StructType output,
    Predicate filter,
    long limit)
    implements Serializable {
  /** Returns every column that is read from files, whether or not the query needs it. */
  public List<Column> columns() {
    return partitions.columns();
  }

  public FileFormat fileFormat() {
    return FileFormat.of(format, context);
  }

  /**
   * Returns whether to report unknown fields. A field that inference missed only changes the result
   * of a query that reads every column. Lenient modes do not fail on it, so they always report it.
   */
  public boolean reportsUnknownFields() {
    Set<ColumnPath> needed = new HashSet<>(filter.columns());
    Stream.of(output.fieldNames()).forEach(name -> needed.add(ColumnPath.of(name)));
    boolean needsEveryColumn =
        columns().stream()
            .allMatch(
                column ->
                    column.origin() == Column.Origin.PARTITION_KEY
                        || needed.contains(column.path()));
    DatasetDefinition definition = context.definition();
    return definition.refusesUndeclaredFields()
        || (definition.refusesMissedFields() && (needsEveryColumn || definition.isLenient()));
  }
}
