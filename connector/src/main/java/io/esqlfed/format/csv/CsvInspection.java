package io.esqlfed.format.csv;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.Warning;
import io.esqlfed.format.Sample;
import io.esqlfed.format.infer.CandidateTypes;
import io.esqlfed.format.infer.FileNumbers;
import io.esqlfed.format.infer.Sampling;
import io.esqlfed.format.infer.Tally;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import io.esqlfed.schema.FileSchema;
import io.esqlfed.schema.FileSchema.FileColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Infers one file's columns from its head and its share of the sample. */
final class CsvInspection {
  /** Signals that a record after the head needs backslash escapes, so sampling must restart. */
  static final class LateEscape extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** This keeps the sample's batches small, because many files are small. */
  private static final int MIN_SLOTS = 2048;

  private final CsvSettings settings;
  private final Sampling sampling;
  private final Sample sample;
  private final TextBuffer buffer;
  private final CsvHead head;
  private final CellBatch batch;
  private final CandidateTypes candidates;
  private final BracketLists lists;
  private final List<Tally> tallies = new ArrayList<>();

  private final boolean stopsAtEscape;

  /** This is the row of the batch that is being tallied. */
  private int row;

  CsvInspection(CsvSettings settings, Sampling sampling, boolean stopsAtEscape) throws IOException {
    this.sampling = sampling;
    this.stopsAtEscape = stopsAtEscape;
    this.settings = settings;
    sample = sampling.sample();
    if (settings.keepsMalformedFields) {
      sampling.keepMalformedFields();
    }
    buffer = sampling.open(settings.encoding);
    head = new CsvHead(buffer, settings, List.of());
    batch = new CellBatch(Math.max(MIN_SLOTS, head.width()));
    candidates =
        settings.infersTypes
            ? settings.candidates(head.dialect(), cell -> batch.describe(buffer, row, cell))
            : CandidateTypes.none(head.dialect().delimiter(), settings.rules.nullWords());
    lists = new BracketLists(head.dialect());
  }

  FileSchema run(int maxFields) throws IOException {
    checkWidth(head.width(), maxFields);
    HeadErrors.refuseRowAsHeader(head.parsed());
    HeadErrors.refuseUnitsAsRow(head.parsed());
    new HeaderCheck(head, settings, sample.declared(), sample.names()).refuseRepeatedNames();
    List<Warning> warnings = head.warnings();

    if (head.width() > 0) {
      CsvFramer framer = startFramer();
      addTallies(head.width());
      var totals = new TotalRowCheck(sampling.file(), settings, sampling.limits());
      sampling.run(
          maxRows -> {
            int rows = framer.next(maxRows);
            totals.afterBatch(framer, rows);
            return rows;
          },
          batch.capacity(),
          rows -> tally(framer.shape().bases(), rows));
      checkWidth(tallies.size(), maxFields);
    }
    return new FileSchema(
        columns(numbers()),
        sampling.estimatedRows(),
        head.dialect().describe() + ", " + buffer.encoding().charset(),
        Stream.concat(warnings.stream(), sampling.warnings().stream()).toList(),
        sampling.text(head.escapedHeader()));
  }

  /** Reads the head again if the number style depends on it, which is rare. */
  private FileNumbers numbers() throws IOException {
    FileNumbers numbers = FileNumbers.of(tallies, head.dialect().delimiter());
    if (!FileNumbers.dependOnHead(tallies)) {
      return numbers;
    }
    var oneRow = new Sample(1, 0, true, sample.skipsDamage(), List.of(), sample.names());
    try (var again = new Sampling(sampling.file(), oneRow, sampling.limits())) {
      var reread = new CsvHead(again.open(settings.encoding), settings, List.of());
      return numbers.withHead(reread.numbers());
    }
  }

  private CsvFramer startFramer() {
    var framer = new CsvFramer(buffer, batch, settings, head.dialect(), sampling);
    if (stopsAtEscape && head.dialect().quotes()) {
      framer.onBackslashQuote(
          () -> {
            throw new LateEscape();
          });
    }
    CsvFramer.Surplus surplus =
        !settings.hasHeader && settings.padsShortRows
            ? CsvFramer.Surplus.ADDED
            : CsvFramer.Surplus.MALFORMED;
    framer.startWholeFile(head, head.parsed().minFields(), surplus);
    return framer;
  }

  private void tally(int[] bases, int rows) {
    byte[] bytes = buffer.bytes();
    long[] cells = batch.cells();
    addTallies(bases.length);
    for (int field = 0; field < bases.length; field++) {
      Tally tally = tallies.get(field);
      for (row = 0; row < rows && (!tally.isSettled() || head.dialect().brackets()); row++) {
        add(tally, bytes, cells[bases[field] + row]);
      }
    }
  }

  private void addTallies(int fields) {
    while (tallies.size() < fields) {
      tallies.add(new Tally(candidates, sample.names()));
    }
  }

  private void add(Tally tally, byte[] bytes, long raw) {
    long cell = settings.rules.applyTyped(bytes, raw);
    if (!head.dialect().brackets() || Cell.isNull(cell) || !lists.open(bytes, cell)) {
      tally.add(bytes, cell);
      return;
    }
    Tally elements = tally.addArray(true);
    while (lists.hasNext()) {
      elements.add(bytes, settings.rules.applyTyped(bytes, lists.next(bytes)));
    }
  }

  private List<FileColumn> columns(FileNumbers numbers) {
    List<String> names = head.names(tallies.size());
    List<FileColumn> columns = new ArrayList<>();
    for (int field = 0; field < names.size(); field++) {
      columns.add(
          new FileColumn(
              ColumnPath.of(names.get(field)), tallies.get(field).inferredType(numbers)));
    }
    // Trailing delimiters on every line do not add columns.
    for (int last = head.header().size() - 1;
        last > 0
            && head.header().get(last).isEmpty()
            && !columns.get(last).inferredType().hasValue();
        last--) {
      columns.remove(last);
    }
    return columns;
  }

  private void checkWidth(int width, int maxFields) {
    if (width > maxFields) {
      throw new EsqlfedException(
          "%s has %s columns, more than schema_max_fields (%s). Raise it, or check delimiter."
              .formatted(buffer.path(), width, maxFields));
    }
  }
}
