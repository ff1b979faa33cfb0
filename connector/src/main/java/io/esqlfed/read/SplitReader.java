package io.esqlfed.read;

import io.esqlfed.Cancellation;
import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.partition.AddedColumn;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnTree;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Turns one task's splits into batches, whatever their format. It frames records, checks the
 * columns that the error mode requires, filters, and decodes the rest for matching rows only.
 */
public final class SplitReader implements Closeable {

  private final ScanSpec spec;
  private final BatchProblems problems = new BatchProblems();
  private final ErrorPolicy policy;
  private final RecordSource source;
  private final BatchColumns columns;
  private final int[] checked;
  private final int[] required;
  private final int[] partitionKeys;
  private final int[] parents;
  private final BatchFilter filter;
  private final @Nullable TopRows top;

  private final Selection rows;
  private final Selection part;
  private final OutputBatch output;
  private String file = "";
  private long remaining;

  /** Counts the selected rows of the batch that have been returned. */
  private int delivered;

  public SplitReader(FileFormat format, ScanSpec spec, ScanListener listener) {
    boolean listsRejects = listener.rejects() != null;
    DatasetDefinition definition = spec.context().definition();
    ErrorMode mode = listsRejects ? ErrorMode.NULL_FIELD : definition.get(Settings.ERROR_MODE);
    // When bad values are counted or listed, all must be seen, whatever the query reads.
    boolean countsAll = listsRejects || definition.hasErrorBudget();
    this.spec = spec;
    remaining = spec.limit();

    int[] fileColumns = columnsWhere(false);

    partitionKeys = columnsWhere(true);
    boolean showsProblems =
        spec.shows(AddedColumn.Content.RESCUED) || spec.shows(AddedColumn.Content.CORRUPT_RECORD);
    checked = countsAll || showsProblems || mode == ErrorMode.SKIP_ROW ? fileColumns : new int[0];
    required =
        IntStream.of(fileColumns).filter(i -> spec.columns().get(i).refusesNulls()).toArray();
    parents = ColumnTree.parents(spec.columns());

    Predicate skipping = countsAll ? Predicate.all() : spec.filter();
    policy = new ErrorPolicy(spec, mode, this::positionOf, problems, listener);
    ReadRequest request = spec.request(checked.length > 0, skipping);
    source = format.newSource(request, policy);
    columns = new BatchColumns(request, spec.hidingParents(), source, policy, problems.rescued);
    output =
        new OutputBatch(
            OutputColumn.of(spec.output(), spec.partitions()),
            columns,
            source,
            content -> new ProblemColumn(content, spec.partitions(), source, problems, policy));
    rows = new Selection(source.capacity());
    part = new Selection(source.capacity());
    filter = new BatchFilter(spec.filter(), columns, source.capacity());
    // Otherwise rows may be lost to errors, and a second pass would count those again.
    boolean failsOnErrors =
        mode == ErrorMode.FAIL_FAST && !definition.rescues() && !definition.skipsDamage();
    top =
        spec.top() == null
            ? null
            : new TopRows(
                spec.top(),
                failsOnErrors && filter.keepsEveryRow(),
                failsOnErrors && !countsAll && format.numbersRows(),
                source,
                columns);
    if (top != null && !countsAll) {
      source.cutOffAt(top);
    }
  }

  /** Opens a split. The caller closes the file once the split is read. */
  public void open(FileBytes bytes, Split split, FileConstants fileConstants) throws IOException {
    file = bytes.path();
    policy.startFile(file);
    policy.count(Counter.FILES_READ, split.isFirst() ? 1 : 0);
    for (int key : partitionKeys) {
      Column column = spec.columns().get(key);
      if (!column.nullable() && fileConstants.keys().get(column.name()) == null) {
        throw DataErrors.missingKey(file, column);
      }
    }
    columns.startFile(fileConstants);
    output.startFile(fileConstants);
    if (top != null) {
      top.startFile(file);
    }
    if (split.startsAtRecord()) {
      source.openAtRecord(bytes, split.range());
    } else {
      source.open(bytes, split.range());
    }
  }

  /** Returns whether a top-N already has rows before all of the split's, and counts it if so. */
  boolean skips(Split split) {
    boolean skips = top != null && !top.mayWant(split.keyRange());
    policy.count(Counter.BYTES_SKIPPED, skips ? split.range().length() : 0);
    return skips;
  }

  /** See {@link RecordSource#nextSplitStart}. */
  public long nextSplitStart() {
    return source.nextSplitStart();
  }

  /** Ends a pass over the task's splits, and returns the files whose splits must be read again. */
  Set<String> endPass() {
    return top == null ? Set.of() : top.endPass();
  }

  /** Does bounded work for a batch, which may be empty. Returns false at the end or the limit. */
  public boolean next() throws IOException {
    Cancellation.check();
    if (isAtLimit()) {
      return false;
    } else if (delivered == rows.size()) {
      long wanted = filter.keepsEveryRow() ? remaining : Long.MAX_VALUE;
      problems.clear();
      int framed = source.next((int) Math.min(source.capacity(), wanted));
      if (framed == RecordSource.END) {
        return false;
      } else if (framed > 0) {
        select(framed);
      }
    }
    if (delivered < rows.size()) {
      deliverPart();
    } else {
      batch().setNumRows(0);
    }
    return true;
  }

  /** Returns the current batch, which is valid until the next call of {@link #next}. */
  public ColumnarBatch batch() {
    return output.batch();
  }

  /** Returns the same rows as {@link #batch}, in the vectors that Spark reads fastest. */
  public ColumnarBatch batchForSpark() {
    return output.forSpark();
  }

  /**
   * Gives up the split if the error comes from damage and the settings allow that, and otherwise
   * throws it.
   */
  void skipRest(EsqlfedException error, boolean isCounted) {
    if (!(source.causeOf(error) instanceof DamagedFileException damage)) {
      throw error;
    }
    policy.damaged(damage, isCounted);
    rows.selectAll(0);
    delivered = 0;
  }

  boolean isAtLimit() {
    return remaining == 0;
  }

  /** Returns the task's total so far. */
  public long count(Counter counter) {
    return policy.total(counter);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private void select(int framed) throws IOException {
    policy.count(Counter.ROWS_READ, framed);
    columns.startBatch(framed);
    rows.selectAll(framed);
    for (int key : partitionKeys) {
      if (IntStream.range(0, framed).anyMatch(row -> !source.lacks(key, row))) {
        throw DataErrors.partitionKeyInFile(file, spec.columns().get(key));
      }
    }
    for (int column : checked) {
      if (columns.canFail(column)) {
        columns.decode(column, rows);
      }
    }
    for (int column : required) {
      checkNotNull(column);
    }
    if (!problems.dropped.isEmpty()) {
      rows.remove(problems.dropped);
    }
    filter.apply(rows);
    if (top != null) {
      top.apply(rows);
    }
    rows.truncate(remaining);
    delivered = 0;
  }

  /**
   * NOT NULL is checked in every query, even one that does not read the column. A field of a
   * declared struct is checked only where that struct is not null.
   */
  private void checkNotNull(int column) throws IOException {
    columns.decode(column, rows);
    Vector vector = columns.vector(column);
    boolean nullable = spec.columns().get(column).nullable();
    int parent = parents[column];
    Vector struct = null;
    if (!nullable && parent != ColumnTree.ROOT && spec.columns().get(parent).isDeclared()) {
      columns.decode(parent, rows);
      struct = columns.vector(parent);
    }
    for (int row = 0; row < rows.size(); row++) {
      boolean mayBeNull = nullable || (struct != null && struct.isNullAt(row));
      String field = vector.isNullAt(row) ? (mayBeNull ? null : "") : vector.missingField(row);
      if (field != null) {
        policy.missingValue(row, column, field);
      }
    }
  }

  /** Fills the output with as many of the selected rows as fit. */
  private void deliverPart() throws IOException {
    part.selectFrom(rows, delivered, source.endOfPart(rows.row(delivered)));
    output.fill(part);
    delivered += part.size();
    remaining -= part.size();
  }

  private RecordPosition positionOf(int row) {
    return source.recordPosition(row);
  }

  private int[] columnsWhere(boolean partitionKey) {
    return IntStream.range(0, spec.columns().size())
        .filter(
            i -> (spec.columns().get(i).origin() == Column.Origin.PARTITION_KEY) == partitionKey)
        .toArray();
  }
}
