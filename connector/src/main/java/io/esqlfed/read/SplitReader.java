package io.esqlfed.read;

import static java.util.Objects.requireNonNull;

import io.esqlfed.Cancellation;
import io.esqlfed.ColumnPath;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.Settings;
import io.esqlfed.filter.Predicate;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.FileFormat;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.partition.FileConstants;
import io.esqlfed.schema.Column;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Turns one task's splits into batches, whatever their format: it frames records, checks what the
 * error mode needs checked, filters, and decodes the remaining columns for the survivors only.
 */
public final class SplitReader implements Closeable {
  /** One term of the filter, with the columns that it needs decoded. */
  private record FilterTerm(List<Integer> columns, RowFilter filter) {}

  private final ScanSpec spec;
  private final ErrorPolicy policy;
  private final RecordSource source;
  private final BatchColumns columns;
  private final int[] checked;
  private final int[] required;
  private final int[] partitionKeys;
  private final int[] outputs;
  private final List<FilterTerm> steps = new ArrayList<>();
  private final List<ConstantColumn> constants = new ArrayList<>();
  private final Selection rows;
  private final Selection part;
  private final ColumnarBatch batch;
  private String file = "";
  private long remaining;

  /** How many of the surviving rows have been given out. */
  private int delivered;

  public SplitReader(FileFormat format, ScanSpec spec, Consumer<Warning> warnings) {
    this(format, spec, warnings, null);
  }

  /** Makes a reader that checks every column of every row, and that no bad row stops. */
  public static SplitReader forRejects(FileFormat format, ScanSpec spec, Consumer<Reject> rejects) {
    return new SplitReader(format, spec, warning -> {}, rejects);
  }

  private SplitReader(
      FileFormat format,
      ScanSpec spec,
      Consumer<Warning> warnings,
      @Nullable Consumer<Reject> rejects) {
    DatasetDefinition definition = spec.context().definition();
    ErrorMode mode = rejects == null ? definition.get(Settings.ERROR_MODE) : ErrorMode.NULL_FIELD;
    // Where bad values are counted or listed, none may go unseen, whatever the query reads.
    boolean countsAll = rejects != null || definition.hasErrorBudget();
    this.spec = spec;
    remaining = spec.limit();
    Map<ColumnPath, Integer> indexes = new HashMap<>();
    for (int column : columnsWhere(false)) {
      indexes.put(spec.columns().get(column).path(), column);
    }
    partitionKeys = columnsWhere(true);
    checked = countsAll || mode == ErrorMode.SKIP_ROW ? columnsWhere(false) : new int[0];
    required =
        IntStream.of(columnsWhere(false))
            .filter(i -> spec.columns().get(i).refusesNulls())
            .toArray();
    List<OutputColumn> output = OutputColumn.of(spec.output(), spec.partitions());
    outputs =
        output.stream()
            .filter(OutputColumn.Decoded.class::isInstance)
            .mapToInt(decoded -> ((OutputColumn.Decoded) decoded).column())
            .toArray();
    int[] filtered = spec.filter().columns().stream().mapToInt(indexes::get).toArray();
    Set<Integer> needed =
        Stream.of(partitionKeys, required, outputs, filtered)
            .flatMap(some -> Arrays.stream(some).boxed())
            .collect(Collectors.toSet());
    Predicate skipping = countsAll ? Predicate.all() : spec.filter();
    policy = new ErrorPolicy(spec, mode, this::place, warnings, rejects);
    source =
        format.newSource(
            new ReadRequest(
                spec.columns(),
                needed,
                checked.length > 0,
                skipping,
                spec.context().names(),
                spec.reportsUnknownFields()),
            policy);
    columns = new BatchColumns(spec.columns(), source, policy);
    rows = new Selection(source.capacity());
    part = new Selection(source.capacity());
    addSteps(spec.filter(), indexes);
    batch = new ColumnarBatch(output.stream().map(this::outputVector).toArray(ColumnVector[]::new));
  }

  /** Starts on a split. The caller closes the file once the split is read. */
  public void open(FileBytes bytes, ByteRange split, FileConstants folder) throws IOException {
    file = bytes.path();
    policy.startFile(file);
    policy.count(Counter.FILES_READ, split.start() == 0 ? 1 : 0);
    for (int key : partitionKeys) {
      Column column = spec.columns().get(key);
      if (!column.nullable() && folder.keys().get(column.name()) == null) {
        throw DataErrors.missingKey(file, column);
      }
    }
    columns.startFile(folder);
    constants.forEach(constant -> constant.startFile(folder));
    source.open(bytes, split);
  }

  /**
   * Takes a bounded step to the split's next batch, which may have no rows. Returns false at the
   * split's end or the limit.
   */
  public boolean next() throws IOException {
    Cancellation.check();
    if (isFull()) {
      return false;
    } else if (delivered == rows.size()) {
      long wanted = steps.isEmpty() ? remaining : Long.MAX_VALUE;
      int framed = source.next((int) Math.min(source.capacity(), wanted));
      if (framed == RecordSource.END) {
        return false;
      } else if (framed > 0) {
        select(framed);
      }
    }
    batch.setNumRows(delivered < rows.size() ? deliverPart() : 0);
    return true;
  }

  /** The current batch, valid until the next call of {@link #next}. */
  public ColumnarBatch batch() {
    return batch;
  }

  /** Whether the task has given as many rows as the scan's limit. */
  public boolean isFull() {
    return remaining == 0;
  }

  /** The task's total so far. */
  public long count(Counter counter) {
    return policy.total(counter);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private void select(int framed) throws IOException {
    policy.startBatch(framed);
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
    policy.dropBadRows(rows);
    for (int i = 0; i < steps.size() && rows.size() > 0; i++) {
      for (int column : steps.get(i).columns()) {
        columns.decode(column, rows);
      }
      steps.get(i).filter().apply(rows);
    }
    rows.truncate(remaining);
    delivered = 0;
  }

  /** A constraint holds for every query, also for one that does not read the column. */
  private void checkNotNull(int column) throws IOException {
    columns.decode(column, rows);
    Vector vector = columns.vector(column);
    boolean nullable = spec.columns().get(column).nullable();
    for (int row = 0; row < rows.size(); row++) {
      String field = vector.isNullAt(row) ? (nullable ? null : "") : vector.missingField(row);
      if (field != null) {
        policy.missingValue(row, column, field);
      }
    }
  }

  /** Fills the output with as many of the surviving rows as fit, and returns how many. */
  private int deliverPart() throws IOException {
    part.selectFrom(rows, delivered, source.endOfPart(rows.row(delivered)));
    for (int column : outputs) {
      columns.decodePart(column, part);
      columns.vector(column).compact(part);
    }
    for (ConstantColumn constant : constants) {
      constant.fill(part.size());
    }
    delivered += part.size();
    remaining -= part.size();
    return part.size();
  }

  private void addSteps(Predicate filter, Map<ColumnPath, Integer> indexes) {
    if (filter instanceof Predicate.And and) {
      and.terms().forEach(term -> addSteps(term, indexes));
    } else {
      Function<ColumnPath, Vector> vectors =
          name -> columns.vector(requireNonNull(indexes.get(name)));
      steps.add(
          new FilterTerm(
              filter.columns().stream().map(indexes::get).toList(),
              new RowFilter(filter, vectors, source.capacity())));
    }
  }

  private Vector outputVector(OutputColumn output) {
    if (output instanceof OutputColumn.Decoded decoded) {
      return columns.vector(decoded.column());
    }
    var constant = new ConstantColumn((OutputColumn.Constant) output);
    constants.add(constant);
    return constant.vector();
  }

  private RecordPosition place(int row) {
    return source.place(row);
  }

  private int[] columnsWhere(boolean partitionKey) {
    return IntStream.range(0, spec.columns().size())
        .filter(
            i -> (spec.columns().get(i).origin() == Column.Origin.PARTITION_KEY) == partitionKey)
        .toArray();
  }
}
