package io.esqlfed.read.aggregate;

import io.esqlfed.format.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * Reduces batches in a table of bounded size, which the caller flushes when it is full. A batch
 * that is not worth reducing, or that could overflow a sum, is passed on with a group for each row.
 */
public final class Aggregator {
  /** Half of this is for the groups' numbers, and half for their strings. */
  private static final long MAX_BYTES = 32 << 20;

  /** A larger table would miss the processor's caches on most rows. */
  private static final int MAX_GROUPS = 1 << 18;

  /** A key takes slots and digests in two hash tables, and a row in the output. */
  private static final int KEY_BYTES = 48;

  private static final int MEASURE_BYTES = 10;

  /** A table that filled with fewer rows than this to a group cost more than it saved Spark. */
  private static final int MIN_ROWS_PER_GROUP = 2;

  /** After such a table, this many times its rows are passed on before the next attempt. */
  private static final int PAUSE = 16;

  private final List<Evaluator> keys;
  private final List<Optional<Evaluator>> operands;
  private final List<Accumulator> accumulators;
  private final Groups groups;
  private final boolean hasOneGroupPerBatch;
  private final long maxGroups;
  private final Vector neverNull = Vector.of(DataTypes.BooleanType);

  private long rowsAdded;
  private long rowsToPass;
  private boolean isFull;
  private boolean isFlushed;

  public Aggregator(PartialAggregation aggregation, StructType batchSchema) {
    keys = aggregation.keys().stream().map(key -> new Evaluator(key, batchSchema)).toList();
    operands =
        aggregation.measures().stream()
            .map(
                measure ->
                    Optional.ofNullable(measure.operand())
                        .map(it -> new Evaluator(it, batchSchema)))
            .toList();
    accumulators = aggregation.measures().stream().map(Accumulator::of).toList();
    hasOneGroupPerBatch =
        aggregation.keys().stream()
            .flatMap(Operand::columns)
            .allMatch(Operand.ColumnValue::isConstant);
    long groupBytes = (long) keys.size() * KEY_BYTES + (long) operands.size() * MEASURE_BYTES;
    maxGroups = Math.min(MAX_GROUPS, MAX_BYTES / 2 / Math.max(1, groupBytes));
    groups = new Groups(aggregation.keys(), maxGroups);
  }

  /**
   * Takes a batch, whose rows must be from one file and at least one. Returns nothing if they went
   * into the table, and otherwise their groups, which are valid for as long as the batch is.
   */
  public Optional<ColumnarBatch> add(ColumnarBatch batch) {
    clearIfFlushed();
    int rows = batch.numRows();
    neverNull.reserve(rows);
    List<Vector> keyValues = keys.stream().map(key -> key.evaluate(batch)).toList();
    List<Vector> values =
        operands.stream()
            .map(operand -> operand.map(it -> it.evaluate(batch)).orElse(neverNull))
            .toList();
    if (rowsToPass > 0) {
      rowsToPass -= rows;
      return Optional.of(ofEachRow(keyValues, values, rows));
    }
    for (int i = 0; i < accumulators.size(); i++) {
      if (!accumulators.get(i).admits(values.get(i), rows)) {
        isFull = true;
        return Optional.of(ofEachRow(keyValues, values, rows));
      }
    }
    accumulate(groups.assign(keyValues, rows), values, rows);
    return Optional.empty();
  }

  /** Returns whether {@link #flush} must be called before the next batch is added. */
  public boolean isFull() {
    return isFull;
  }

  /**
   * Empties the table into a batch, which is valid until the next call. Without keys it has a row.
   */
  public ColumnarBatch flush() {
    clearIfFlushed();
    accumulators.forEach(accumulator -> accumulator.spill(groups));
    List<Vector> columns = new ArrayList<>(groups.keys());
    for (Accumulator accumulator : accumulators) {
      accumulator.reserve(groups.size());
      columns.add(accumulator.finish());
    }
    rowsToPass = rowsAdded < (long) MIN_ROWS_PER_GROUP * groups.size() ? PAUSE * rowsAdded : 0;
    isFull = false;
    isFlushed = true;
    return new ColumnarBatch(columns.toArray(Vector[]::new), groups.size());
  }

  private void accumulate(int[] rowGroups, List<Vector> values, int rows) {
    long stringBytes = groups.stringBytes();
    for (int i = 0; i < accumulators.size(); i++) {
      Accumulator accumulator = accumulators.get(i);
      accumulator.reserve(groups.size());
      if (hasOneGroupPerBatch) {
        accumulator.addToOne(values.get(i), rowGroups, rows);
      } else {
        accumulator.add(values.get(i), rowGroups, rows);
      }
      stringBytes += accumulator.stringBytes();
    }
    rowsAdded += rows;
    isFull = groups.size() >= maxGroups || stringBytes >= MAX_BYTES / 2;
  }

  private ColumnarBatch ofEachRow(List<Vector> keyValues, List<Vector> values, int rows) {
    List<Vector> columns = new ArrayList<>(keyValues);
    for (int i = 0; i < accumulators.size(); i++) {
      columns.add(accumulators.get(i).ofEachRow(values.get(i), rows));
    }
    return new ColumnarBatch(columns.toArray(Vector[]::new), rows);
  }

  private void clearIfFlushed() {
    if (isFlushed) {
      groups.clear();
      accumulators.forEach(Accumulator::clear);
      rowsAdded = 0;
      isFlushed = false;
    }
  }
}
