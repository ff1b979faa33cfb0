package io.esqlfed.format.parquet;

import io.esqlfed.format.parquet.footer.Chunk;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.RowGroup;
import io.esqlfed.format.parquet.footer.Statistics;
import io.esqlfed.format.parquet.page.FieldReader;
import io.esqlfed.format.parquet.page.GroupPlan;
import io.esqlfed.format.parquet.page.Workspace;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.types.NullType;

/**
 * Finds whether a field holds any value. A field with none does not affect the inferred type, and
 * is not reported as unknown.
 */
final class Presence {
  /** Nulls take almost no space, so a field larger than this in a row group has values. */
  private static final long MAX_BYTES_OF_NULLS = 64 << 10;

  private static final int BATCH = 64;

  private Presence() {}

  /** Returns false only if the field is null in every row of these row groups. */
  static boolean mayHoldValue(ParquetField field, List<RowGroup> groups) throws IOException {
    if (field.type() instanceof NullType) {
      return false;
    }
    for (RowGroup group : groups) {
      if (mayHoldValue(field, group)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayHoldValue(ParquetField field, RowGroup group) throws IOException {
    if (field instanceof ParquetField.Leaf leaf) {
      Statistics statistics = group.chunk(leaf).statistics();
      if (statistics.nulls() != Statistics.UNKNOWN) {
        return statistics.mayHoldValue();
      }
    }
    // Statistics are missing, or cannot distinguish a null list from an empty one.
    List<Chunk> chunks = group.chunks(field);
    return chunks.stream().anyMatch(Chunk::statesBounds)
        || chunks.stream().mapToLong(chunk -> chunk.range().length()).sum() > MAX_BYTES_OF_NULLS
        || findsValue(field, new GroupPlan(group, chunks, null));
  }

  private static boolean findsValue(ParquetField field, GroupPlan plan) throws IOException {
    Vector values = Vector.of(field.rawType());
    values.reserve(BATCH);
    var rows = new Selection(BATCH);
    try (var workspace = new Workspace()) {
      var reader = new FieldReader(field, workspace);
      reader.open(plan);
      for (long start = 0; start < plan.group().rows(); start += BATCH) {
        rows.selectAll((int) Math.min(BATCH, plan.group().rows() - start));
        values.reset();
        reader.read(start, rows, values);
        if (values.numNulls() < rows.size()) {
          return true;
        }
      }
    }
    return false;
  }
}
