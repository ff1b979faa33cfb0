package io.esqlfed.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.ColumnPath;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.Counter;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.RescuedFields;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.partition.AddedColumn;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.partition.PartitionColumns;
import io.esqlfed.partition.PartitionKeys;
import java.util.Map;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Fills the rescued column or the corrupt record column, from what reading a batch found. */
final class ProblemColumn {
  private final boolean isRescued;

  /** Without a corrupt record column, a broken record that is kept has its text rescued. */
  private final boolean rescuesBroken;

  private final RecordSource source;
  private final BatchProblems problems;
  private final ReadObserver observer;
  private final BytesVector vector = (BytesVector) Vector.of(DataTypes.StringType);
  private final RescuedFields fields = new RescuedFields();
  private Map<String, String> rescuedKeys = Map.of();

  ProblemColumn(
      AddedColumn.Content content,
      PartitionColumns table,
      RecordSource source,
      BatchProblems problems,
      ReadObserver observer) {
    this.isRescued = content == AddedColumn.Content.RESCUED;
    this.rescuesBroken = !table.adds(AddedColumn.Content.CORRUPT_RECORD);
    this.source = source;
    this.problems = problems;
    this.observer = observer;
  }

  Vector vector() {
    return vector;
  }

  void startFile(FileConstants file) {
    rescuedKeys = file.rescuedKeys();
  }

  /** Fills the first rows of the vector, from those rows of the source's batch. */
  void fill(Selection rows) {
    vector.reset();
    vector.reserve(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      String text = isRescued ? rescuedOf(rows.row(i)) : corruptRecordOf(rows.row(i));
      if (text == null) {
        vector.setNull(i);
      } else {
        byte[] bytes = text.getBytes(UTF_8);
        vector.copy(i, bytes, 0, bytes.length);
      }
    }
  }

  private @Nullable String rescuedOf(int row) {
    source.rescue(row, problems.rescued.columnsOf(row), fields);
    if (rescuesBroken && problems.broken.get(row)) {
      fields.putString(
          ColumnPath.of(Settings.PERMISSIVE_COLUMN.defaultValue()),
          source.recordPosition(row).raw().get());
    }
    if (!rescuedKeys.isEmpty()) {
      rescuedKeys.forEach(
          (key, text) ->
              fields.putString(
                  ColumnPath.of(fields.has(key) ? PartitionKeys.CLASH_PREFIX + key : key), text));
    }
    if (fields.isEmpty()) {
      return null;
    }
    observer.count(Counter.RESCUED_ROWS, 1);
    return fields.take();
  }

  private @Nullable String corruptRecordOf(int row) {
    return problems.malformed.get(row) ? source.recordPosition(row).raw().get() : null;
  }
}
