package io.esqlfed.read;

import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.dataset.DatasetDefinition;
import io.esqlfed.dataset.ErrorMode;
import io.esqlfed.dataset.SchemaResolution;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.Advice;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DamagedFileException;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.MalformedAction;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.partition.AddedColumn;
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
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Applies {@code error_mode} to what a source reports, and keeps a task's counts. */
final class ErrorPolicy implements ReadObserver {
  /** A task gives at most this many warnings with one code, however many files deserve one. */
  private static final int WARNINGS_PER_CODE = 10;

  private static final int MAX_REJECT_TEXT = 64 << 10;

  private final Format format;
  private final ErrorMode mode;
  private final DatasetDefinition definition;
  private final List<Column> columns;
  private final IntFunction<RecordPosition> positions;
  private final ScanListener listener;
  private final BatchProblems problems;
  private final boolean rescues;
  private final boolean hasCorruptColumn;
  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);
  private final Map<String, Integer> warned = new HashMap<>();
  private final BitSet reportedMissing = new BitSet();

  private String file = "";

  ErrorPolicy(
      ScanSpec spec,
      ErrorMode mode,
      IntFunction<RecordPosition> positions,
      BatchProblems problems,
      ScanListener listener) {
    this.format = spec.format();
    this.mode = mode;
    this.definition = spec.context().definition();
    this.columns = spec.columns();
    this.positions = positions;
    this.problems = problems;
    this.listener = listener;
    this.rescues = definition.rescues();
    this.hasCorruptColumn = spec.partitions().adds(AddedColumn.Content.CORRUPT_RECORD);
  }

  void startFile(String path) {
    file = path;
  }

  long total(Counter counter) {
    return counts.getOrDefault(counter, 0L);
  }

  @Override
  public MalformedAction malformed(
      int row, RecordPosition position, String reason, Supplier<Advice> advice) {
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.malformed(file, position, reason, advice.get());
    }
    Supplier<String> explanation = () -> advice.get().after(reason);
    boolean drops = mode != ErrorMode.PERMISSIVE;
    countMalformed(
        linesOf(position.raw().get()),
        drops ? "row was dropped" : "row is kept with nulls",
        () -> position,
        explanation);
    reject(() -> position, null, explanation);
    if (drops) {
      count(Counter.ROWS_READ, 1);
      count(Counter.DROPPED_ROWS, 1);
      return MalformedAction.DROP;
    }
    problems.malformed.set(row);
    problems.broken.set(row);
    return definition.followsSparksPermissive()
        ? MalformedAction.KEEP_FIELDS
        : MalformedAction.KEEP_AS_NULLS;
  }

  @Override
  public void badValue(int row, int column, String value, String expected) {
    if (rescues) {
      problems.rescued.mark(row, column);
      return;
    }
    String reason = DataErrors.valueReason(value, expected);
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.badValue(
          file,
          positions.apply(row),
          columns.get(column),
          reason,
          ValueAdvice.of(
              columns.get(column), value, format, definition.isSet(Settings.SCHEMA_LOCATION)));
    }
    boolean drops =
        mode == ErrorMode.SKIP_ROW || (!columns.get(column).nullable() && !keepsTextOfBadRows());
    count(Counter.NULLED_VALUES, drops ? 0 : 1);
    // A line end in a bad value may be the work of stray quotes, which swallowed rows.
    long lines =
        linesOf(value) == 1
            ? 1
            : Math.min(linesOf(value), linesOf(positions.apply(row).raw().get()));
    markBadValue(row, column, lines, drops, reason);
  }

  /**
   * Reports a null in a NOT NULL column or field. Its row stays only if a column shows it as
   * corrupt.
   */
  void missingValue(int row, int column, String field) {
    if (mode == ErrorMode.FAIL_FAST) {
      throw DataErrors.missingValue(file, positions.apply(row), columns.get(column), field);
    } else if (!problems.dropped.get(row) && !(problems.broken.get(row) && hasCorruptColumn)) {
      markBadValue(row, column, 1, !keepsTextOfBadRows(), DataErrors.missingReason(field));
    }
  }

  /** Fails on damage, unless the settings say to leave out the rest of the file. */
  void damaged(DamagedFileException damage, boolean isCounted) {
    if (!definition.skipsDamage()) {
      throw damage;
    }
    warn(damage.toWarning());
    if (isCounted) {
      count(Counter.DAMAGED_FILES, 1);
      reject(() -> RecordPosition.ofRow(RecordPosition.UNKNOWN), null, damage::problem);
    }
  }

  private boolean keepsTextOfBadRows() {
    return mode == ErrorMode.PERMISSIVE && hasCorruptColumn;
  }

  private static long linesOf(String text) {
    return Math.max(1, text.lines().count());
  }

  private void markBadValue(int row, int column, long lines, boolean drops, String reason) {
    if (!problems.malformed.get(row)) {
      problems.malformed.set(row);
      countMalformed(
          lines,
          drops ? "row was dropped" : "value is null",
          () -> positions.apply(row),
          () -> reason + ".");
    }
    if (drops && !problems.dropped.get(row)) {
      problems.dropped.set(row);
      count(Counter.DROPPED_ROWS, 1);
    }
    reject(() -> positions.apply(row), columns.get(column).name(), () -> reason);
  }

  @Override
  public void unknownField(RecordPosition position, String name) {
    Consumer<String> newFields = listener.newFields();
    if (newFields != null) {
      newFields.accept(name);
    }
    if (rescues) {
      return;
    } else if (newFields != null) {
      throw DataErrors.newField(file, position, name);
    }
    boolean refusesUndeclared = definition.refusesUndeclaredFields();
    String reason = DataErrors.unknownFieldReason(name, refusesUndeclared, format);
    EsqlfedException error = DataErrors.unknownField(file, position, reason);
    if (mode == ErrorMode.FAIL_FAST || (refusesUndeclared && listener.rejects() == null)) {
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
      listener.warnings().accept(warning);
    }
  }

  @Override
  public void count(Counter counter, long amount) {
    counts.merge(counter, amount, Long::sum);
  }

  /** A record counts for each of its lines, since each may have been meant as a row. */
  private void countMalformed(
      long lines, String outcome, Supplier<RecordPosition> position, Supplier<String> reason) {
    if (total(Counter.MALFORMED_ROWS) == 0) {
      warn(
          new Warning(
              "malformed_rows",
              "%s, %s: %s The %s; inspect=rejects lists every such problem."
                  .formatted(file, position.get().describe(), reason.get(), outcome)));
    }
    count(Counter.MALFORMED_ROWS, lines);
    count(Counter.ROWS_READ, lines - 1);
  }

  private void reject(
      Supplier<RecordPosition> locate, @Nullable String column, Supplier<String> reason) {
    Consumer<Reject> rejects = listener.rejects();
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
              StringUtils.left(position.raw().get(), MAX_REJECT_TEXT)));
    }
  }

  private static @Nullable Long nullIfUnknown(long number) {
    return number == RecordPosition.UNKNOWN ? null : number;
  }
}
