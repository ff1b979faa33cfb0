package io.esqlfed.format.csv;

import io.esqlfed.EsqlfedException;
import io.esqlfed.dataset.DatasetContext;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.ReadRequest;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RescuedFields;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.text.Encoding;
import io.esqlfed.format.text.SingleByteCharset;
import io.esqlfed.format.text.TextSource;
import io.esqlfed.format.vector.Selection;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ColumnNames;
import io.esqlfed.schema.NameMatching;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads CSV splits: binds each file's fields to the columns, and finds the first record. */
final class CsvSource extends TextSource {

  private final CsvSettings settings;
  private final Limits limits;
  private final boolean hasDeclaredNumbers;
  private final ColumnNames columnNames;
  private final UnknownColumns unknown;
  private final BitSet present = new BitSet();

  /** A headerless file needs this many fields to fill every column. */
  private final int positions;

  // Files of one dataset mostly share a header, so its binding is cached.
  private List<String> boundNames = List.of();
  private int[] bound = new int[0];

  /** This holds the names of the fields, with a suffix on those that repeat. */
  private List<String> distinctNames = List.of();

  private CsvFramer framer;
  private Encoding encoding = Encoding.UTF8;
  private TextRules rules;
  private boolean pointsMayGroup;
  private @Nullable TotalRowCheck totals;
  private boolean hasRecords;

  CsvSource(
      CsvSettings settings,
      DatasetContext context,
      ReadRequest request,
      ReadObserver observer,
      int bufferSize) {
    super(context, request, observer, bufferSize);
    this.settings = settings;
    limits = context.limits();
    columnNames = new ColumnNames(request.columns());
    unknown = new UnknownColumns(batch, buffer, settings.rules);
    hasDeclaredNumbers =
        request.columns().stream()
            .anyMatch(column -> column.isDeclared() && column.type() instanceof NumericType);
    rules = settings.rules;
    framer = new CsvFramer(buffer, batch, settings, settings.dialect, observer);
    Pattern generated =
        Pattern.compile(Pattern.quote(request.names().key(settings.columnPrefix)) + "(\\d{1,5})");
    positions =
        request.sources().stream()
            .map(source -> generated.matcher(request.names().key(source)))
            .filter(Matcher::matches)
            .mapToInt(position -> Integer.parseInt(position.group(1)) + 1)
            .max()
            .orElse(0);
  }

  @Override
  public void open(FileBytes file, ByteRange split) throws IOException {
    open(file, split, false);
  }

  @Override
  public void openAtRecord(FileBytes file, ByteRange split) throws IOException {
    open(file, split, true);
  }

  private void open(FileBytes file, ByteRange split, boolean isAtRecord) throws IOException {
    buffer.open(file, split, settings.encoding);
    boolean isSplit = buffer.isSplittable() && !settings.dialect.brackets();
    hasRecords = isSplit || split.start() == 0;
    if (!hasRecords) {
      return;
    }
    CsvHead head = new CsvHead(buffer, settings, boundNames);
    hasRecords = !settings.hasHeader || head.width() > 0;
    if (!hasRecords) {
      return;
    } else if (split.start() == 0) {
      head.warnings().forEach(observer::warn);
    }
    adapt(head);
    framer.enter(head, bind(head));
    totals = new TotalRowCheck(file, settings, limits);
    long firstRecord = buffer.offset(head.dataStart());
    long end = isSplit ? split.end() : Long.MAX_VALUE;
    if (split.start() <= firstRecord) {
      framer.startAtFirstRow(head, end);
    } else {
      skipToLineStart(file, split, firstRecord, isAtRecord);
      framer.start(RecordPosition.UNKNOWN, end);
    }
  }

  /** Reuses the last file's framer and decoders, unless this file is written differently. */
  private void adapt(CsvHead head) {
    boolean mayGroup = pointsMayGroup(head);
    if (!head.dialect().equals(framer.dialect())
        || !buffer.encoding().equals(encoding)
        || mayGroup != pointsMayGroup) {
      encoding = buffer.encoding();
      pointsMayGroup = mayGroup;
      framer = new CsvFramer(buffer, batch, settings, head.dialect(), observer);
      resetDecoders();
    }
    rules = head.rules();
  }

  /**
   * Returns whether 1.250 may be an integer in this file. The whole head is parsed only if other
   * files or the first row suggest decimal commas.
   */
  private boolean pointsMayGroup(CsvHead head) {
    char delimiter = head.dialect().delimiter();
    if (delimiter == ';' || settings.decimalSeparator != null) {
      return delimiter == ';';
    }
    boolean isSuggested =
        request.columns().stream()
                .anyMatch(
                    column ->
                        column.valueFormat(delimiter).orElse(null) == ValueFormat.DECIMAL_COMMA)
            || (hasDeclaredNumbers && head.startsWithDecimalComma());
    return isSuggested && head.numbers().pointsMayGroup();
  }

  @Override
  protected int frame(int maxRows) throws IOException {
    int rows = hasRecords ? framer.next(maxRows) : END;
    if (totals != null) {
      totals.afterBatch(framer, rows);
    }
    unknown.report(rows, observer);
    return rows;
  }

  @Override
  public void read(int column, Selection rows, Vector out) {
    boolean isString = !canFail(column);
    if (rules.affect(isString, framer.mayHoldQuotes())) {
      applyRules(bases[column], rows, isString);
    }
    super.read(column, rows, out);
  }

  @Override
  public boolean canFail(int index) {
    Column column = request.columns().get(index);
    return present.get(index) && !CellDecoder.takesAnyText(column.type(), column);
  }

  @Override
  public boolean lacks(int column, int row) {
    return !present.get(column);
  }

  @Override
  public void rescue(int row, List<Integer> badColumns, RescuedFields out) {
    for (int field = 0; !badColumns.isEmpty() && field < bound.length; field++) {
      if (badColumns.contains(bound[field])) {
        rescueText(distinctNames.get(field), batch.cells()[bases[bound[field]] + row], out);
      }
    }
    for (UnknownColumns.UnknownField field : unknown.fields()) {
      if (unknown.holdsValue(field, row)) {
        rescueText(field.name(), batch.cells()[field.base() + row], out);
      }
    }
  }

  @Override
  protected CellDecoder newDecoder(int index, CellDecoder.BadValueListener badValues) {
    Column column = request.columns().get(index);
    boolean isList = column.type() instanceof ArrayType;
    DataType type = isList ? ((ArrayType) column.type()).elementType() : column.type();
    if (type instanceof ArrayType || type instanceof MapType || type instanceof StructType) {
      throw new EsqlfedException(
          "`%s` is declared as %s, which CSV cannot hold. Declare it as a string and use from_json."
              .formatted(column.name(), column.type().simpleString()));
    }
    SingleByteCharset singleByte = encoding.singleByte();
    CellDecoder scalar =
        singleByte != null && CellDecoder.takesAnyText(type, column)
            ? singleByte.stringDecoder(badValues)
            : CellDecoder.scalar(
                type,
                column,
                settings.datetimeFormat,
                valueFormat(column, type),
                rules.nullWords(),
                badValues);
    return isList ? new ListDecoder(scalar, framer.dialect(), settings.rules, badValues) : scalar;
  }

  private ValueFormat valueFormat(Column column, DataType type) {
    if (settings.decimalSeparator != null && type instanceof NumericType) {
      return settings.decimalSeparator == ','
          ? ValueFormat.DECIMAL_COMMA
          : ValueFormat.DECIMAL_POINT;
    }
    char delimiter = framer.dialect().delimiter();
    ValueFormat valueFormat =
        column
            .valueFormat(delimiter)
            .orElse(pointsMayGroup ? ValueFormat.AMBIGUOUS_POINT : ValueFormat.STANDARD);
    return valueFormat == ValueFormat.DECIMAL_COMMA && !pointsMayGroup
        ? ValueFormat.ASSUMED_COMMA
        : valueFormat;
  }

  private void applyRules(int base, Selection rows, boolean isString) {
    byte[] bytes = buffer.bytes();
    long[] cells = batch.cells();
    for (int i = 0; i < rows.size(); i++) {
      int at = base + rows.row(i);
      cells[at] = isString ? rules.apply(bytes, cells[at]) : rules.applyTyped(bytes, cells[at]);
    }
  }

  private CsvFramer.Shape bind(CsvHead head) {
    int minFields = head.parsed().minFields();
    var check = new HeaderCheck(head, settings, request.columns(), request.names());
    if (settings.hasHeader) {
      check.refuseRepeatedNames();
      int[] fieldBases = bindFields(head, head.width());
      check.refuseUnboundNames(bound, present);
      return new CsvFramer.Shape(fieldBases, minFields, CsvFramer.Surplus.MALFORMED);
    } else if (settings.isFullyDeclared && settings.requiresDeclaredWidth) {
      int[] fieldBases = bindFields(head, positions);
      check.refuseUnboundNames(bound, present);
      return new CsvFramer.Shape(
          fieldBases, settings.padsShortRows ? 1 : positions, CsvFramer.Surplus.MALFORMED);
    } else if (settings.isFullyDeclared) {
      int widest = head.parsed().widest();
      boolean ignoresSurplus = !settings.namesSurplusFields;
      int[] fieldBases =
          bindFields(head, Math.max(positions, ignoresSurplus ? head.width() : widest));
      check.refuseUnboundNames(bound, present);
      return new CsvFramer.Shape(
          fieldBases,
          settings.padsShortRows ? 1 : Math.min(positions, widest),
          ignoresSurplus ? CsvFramer.Surplus.IGNORED : CsvFramer.Surplus.MALFORMED);
    }
    int width =
        settings.padsShortRows || head.width() == 0
            ? Math.max(positions, head.width())
            : head.width();
    return new CsvFramer.Shape(bindFields(head, width), minFields, CsvFramer.Surplus.MALFORMED);
  }

  /** Returns the base of the slot for each of the file's fields. */
  private int[] bindFields(CsvHead head, int width) {
    List<String> names = head.names(width);
    if (!names.equals(boundNames)) {
      List<String> sources =
          columnNames.byName().stream().map(column -> column.source().dotted()).toList();
      bound = columnNames.toColumns(request.names().bind(names, sources), buffer.path());
      boundNames = names;
      distinctNames = NameMatching.EXACT.distinct(names);
      present.clear();
      Arrays.stream(bound).filter(column -> column != NameMatching.UNMATCHED).forEach(present::set);
      batch.clear(0, batch.capacity());
    }
    for (int column = 0; column < bases.length && head.width() > 0; column++) {
      if (!present.get(column)) {
        reportMissingColumn(column);
      }
    }
    unknown.startFile();
    int[] fieldBases = new int[width];
    Arrays.setAll(
        fieldBases,
        field ->
            bound[field] == NameMatching.UNMATCHED
                ? unknownFieldBase(distinctNames.get(field))
                : bases[bound[field]]);
    return fieldBases;
  }

  private int unknownFieldBase(String name) {
    return request.reportsUnknownFields() ? unknown.add(name) : CellBatch.DISCARD;
  }

  /** Moves to the split's first line start outside any field, or else to the split's end. */
  private void skipToLineStart(
      FileBytes file, ByteRange split, long firstRecord, boolean isAtRecord) throws IOException {
    Framing framing = Framing.of(framer.dialect());
    // Without quotes every line end ends a record, so the byte before the split shows whether one
    // starts there. With quotes, that byte tells a blank line from the rest of a line end.
    int state = Framing.UNQUOTED;
    Dialect dialect = framer.dialect();
    if (isAtRecord || (dialect.spansLines() && (dialect.quotes() || dialect.escapes()))) {
      state =
          isAtRecord
              ? Framing.LINE_START
              : new SplitBoundary(file, framing, settings.maxFieldSize, observer)
                  .stateAt(split.start(), firstRecord, settings.probeWindow);
      buffer.seek(file, split.start() - 1, split.end());
      buffer.advanceTo(Math.min(buffer.position() + 1, buffer.limit()));
    } else {
      buffer.seek(file, split.start() - 1, split.end());
    }
    while (state != Framing.LINE_START
        && buffer.offset(buffer.position()) < split.end()
        && (buffer.position() < buffer.limit() || buffer.fill())) {
      if (buffer.position() < buffer.limit()) {
        state = framing.next(state, buffer.bytes()[buffer.position()]);
        buffer.advanceTo(buffer.position() + 1);
      }
    }
  }
}
