package io.esqlfed.read;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.format.Advice;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.SchemaWarnings;
import io.esqlfed.setting.Format;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies {@code error_mode} to what a source reports, and keeps a task's counts. */
final class ErrorPolicy implements ReadObserver {
  /** A task gives at most this many warnings with one code, however many files deserve one. */
  private static final int WARNINGS_PER_CODE = 10;

  private final Format format;
  private final ErrorMode mode;
  private final DatasetDefinition definition;
  private final List<Column> columns;
  private final IntFunction<RecordPosition> positions;
  private final Consumer<Warning> warnings;
  private final @Nullable Consumer<Reject> rejects;
  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
  private final Map<String, Integer> warned = new HashMap<>();
  private final BitSet reportedMissing = new BitSet();
  private boolean[] hasBadValue = new boolean[0];
  private boolean[] dropped = new boolean[0];
  private boolean anyBadValue;
  private String file = "";

  ErrorPolicy(
      ScanSpec spec,
      ErrorMode mode,
      IntFunction<RecordPosition> positions,
      Consumer<Warning> warnings,
      @Nullable Consumer<Reject> rejects) {
    this.format = spec.format();
    this.mode = mode;
    this.definition = spec.context().definition();
    this.columns = spec.columns();
    this.positions = positions;
    this.warnings = warnings;
    this.rejects = rejects;
  }

  void startFile(String path) {
    file = path;
  }

  void startBatch(int rows) {
    count(Counter.ROWS_READ, rows);
    if (anyBadValue || hasBadValue.length < rows) {
      hasBadValue = new boolean[Math.max(rows, hasBadValue.length)];
      dropped = new boolean[hasBadValue.length];
      anyBadValue = false;
    }
  }

  /** Drops the rows whose bad values the error mode does not allow to become null. */
  void dropBadRows(Selection rows) {
    if (anyBadValue) {
      rows.retain(dropped, false);
    }
  }

  long total(Counter counter) {
    return counts.getOrDefault(counter, 0L);
  }

  @Override
  public void malformed(RecordPosition position, String reason, Supplier<Advice> advice) {
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.malformed(file, position, reason, advice.get());
    }
    Supplier<String> explanation = () -> advice.get().after(reason);
    count(Counter.ROWS_READ, 1);
    count(Counter.DROPPED_ROWS, 1);
    countMalformed(true, () -> position, explanation);
    reject(() -> position, null, explanation);
  }

  @Override
  public void badValue(int row, int column, String value, String expected) {
    String reason = DataErrors.valueReason(value, expected);
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.badValue(
          file,
          positions.apply(row),
          columns.get(column),
          reason,
          ValueAdvice.of(columns.get(column), value, format));
    }
    boolean drops = mode == ErrorMode.SKIP_ROW || !columns.get(column).nullable();
    count(Counter.NULLED_VALUES, drops ? 0 : 1);
    markBadValue(row, column, drops, reason);
  }

  /** Reports a null in a NOT NULL column or field. No error mode can keep its row. */
  void missingValue(int row, int column, String field) {
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.missingValue(file, positions.apply(row), columns.get(column), field);
    } else if (!dropped[row]) {
      markBadValue(row, column, true, DataErrors.missingReason(field));
    }
  }

  private void markBadValue(int row, int column, boolean drops, String reason) {
    if (!hasBadValue[row]) {
      hasBadValue[row] = true;
      anyBadValue = true;
      countMalformed(drops, () -> positions.apply(row), () -> reason + ".");
    }
    count(Counter.DROPPED_ROWS, drops && !dropped[row] ? 1 : 0);
    dropped[row] |= drops;
    reject(() -> positions.apply(row), columns.get(column).name(), () -> reason);
  }

  @Override
  public void unknownField(RecordPosition position, String name) {
    boolean refusesUndeclared = definition.refusesUndeclaredFields();
    String reason = DataErrors.unknownFieldReason(name, refusesUndeclared, format);
    EsqlfedException error = DataErrors.unknownField(file, position, reason);
    if (mode == ErrorMode.FAIL_FAST || (refusesUndeclared && rejects == null)) {
      throw error;
    }
    warn(new Warning("unknown_field", String.valueOf(error.getMessage())));
    reject(() -> position, name, () -> reason);
  }

  /** Warns once per task, and only of a column that the user expects in every file. */
  @Override
  public void missingColumn(int index) {
    Column column = columns.get(index);
    boolean isExpected =
        column.isDeclared()
            ? column.origin() == Column.Origin.DECLARED
            : definition.schemaResolution() == SchemaResolution.FIRST_FILE_WINS;
    if (isExpected && !column.isParent() && !reportedMissing.get(index)) {
      reportedMissing.set(index);
      warn(SchemaWarnings.missingColumn(column, file));
    }
  }

  @Override
  public void warn(Warning warning) {
    if (warned.merge(warning.code(), 1, Integer::sum) <= WARNINGS_PER_CODE) {
      warnings.accept(warning);
    }
  }

  @Override
  public void count(Counter counter, long amount) {
    counts.merge(counter, amount, Long::sum);
  }

  private void countMalformed(
      boolean drops, Supplier<RecordPosition> position, Supplier<String> reason) {
    if (total(Counter.MALFORMED_ROWS) == 0) {
      warn(
          new Warning(
              "malformed_rows",
              "%s, %s: %s The %s; inspect=rejects lists every such problem."
                  .formatted(
                      file,
                      position.get().describe(),
                      reason.get(),
                      drops ? "row was dropped" : "value is null")));
    }
    count(Counter.MALFORMED_ROWS, 1);
  }

  private void reject(
      Supplier<RecordPosition> locate, @Nullable String column, Supplier<String> reason) {
    if (rejects != null) {
      RecordPosition position = locate.get();
      Long line =
          nullIfUnknown(
              position.line() == RecordPosition.UNKNOWN ? position.row() : position.line());
      rejects.accept(
          new Reject(
              file,
              line,
              nullIfUnknown(position.byteOffset()),
              column,
              reason.get(),
              position.raw().get()));
    }
  }

  private static @Nullable Long nullIfUnknown(long number) {
    return number == RecordPosition.UNKNOWN ? null : number;
  }
}
