package io.esqlfed.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.Warning;
import io.esqlfed.bytes.Ascii;
import io.esqlfed.bytes.Words;
import io.esqlfed.dataset.Settings;
import io.esqlfed.format.Advice;
import io.esqlfed.format.Counter;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.MalformedAction;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.csv.HeadCursor.HeadRecord;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Frames a file's records into batches of cells, and reports those that are not rows. */
final class CsvFramer {
  /**
   * Describes the fields of a row.
   *
   * @param bases holds the base of each field's slot
   * @param surplus says how extra fields that hold a value are treated
   */
  @SuppressWarnings("ArrayRecordComponent") // Read for every field, and never compared.
  record Shape(int[] bases, int minFields, Surplus surplus) {}

  enum Surplus {
    MALFORMED,
    IGNORED,
    /** Extra fields widen the table, as when sampling a headerless file with padded rows. */
    ADDED
  }

  private enum CsvOutcome {
    ROW,
    SKIPPED,
    MALFORMED,
    INCOMPLETE
  }

  private final TextBuffer buffer;
  private final CellBatch batch;
  private final CsvSettings settings;
  private final ReadObserver observer;
  private final Framing framing;
  private final RecordParser parser;
  private final RegularRecords regular;
  private final FooterSearch footer;
  private Shape shape = new Shape(new int[0], 0, Surplus.MALFORMED);
  private RepeatedHeader repeatedHeader;
  private boolean keepsBlankLines;
  private boolean skipsEmptyRows;
  private Advice firstRowAdvice = Advice.NONE;
  private long firstRowOffset;
  private Runnable onBackslashQuote = () -> {};
  private long splitEnd;
  private long line;
  private boolean countsLines;

  /** Records from this index on may be the footer. Without a footer it is the limit. */
  private int dataEnd;

  /** This is the first index after the latest run of blank lines. */
  private int afterBlankLines;

  private final Set<Counter> warned = EnumSet.noneOf(Counter.class);

  CsvFramer(
      TextBuffer buffer,
      CellBatch batch,
      CsvSettings settings,
      Dialect dialect,
      ReadObserver observer) {
    this.buffer = buffer;
    this.batch = batch;
    this.settings = settings;
    this.observer = observer;
    framing = Framing.of(dialect);
    parser = new RecordParser(framing, settings.maxFieldSize);
    regular = new RegularRecords(dialect, settings.detectsQuotes);
    footer = new FooterSearch(framing, settings.skipFooter);
    repeatedHeader = new RepeatedHeader(List.of(), dialect, UTF_8);
  }

  Dialect dialect() {
    return framing.dialect();
  }

  Shape shape() {
    return shape;
  }

  /** Sets the action to run at a record that is valid only if backslashes escape quotes. */
  void onBackslashQuote(Runnable action) {
    onBackslashQuote = action;
  }

  /** Prepares for a file, whose head must still be in the buffer. */
  void enter(CsvHead head, Shape rowShape) {
    setShape(rowShape);
    // Spark writes the header once, and a row of nulls as nothing but delimiters.
    boolean isSparkPart = QuotingDetection.isSparkPart(buffer.path());
    repeatedHeader =
        new RepeatedHeader(
            isSparkPart ? List.of() : head.header(), dialect(), buffer.encoding().buffered());
    keepsBlankLines = head.width() == 1 && settings.keepsBlankLines;

    skipsEmptyRows = settings.skipsEmptyRows && !(settings.detectsEmptyRows && isSparkPart);
    firstRowAdvice = RecordAdvice.forFirstRow(head.parsed());
    HeadRecord first = head.parsed().firstRow();
    firstRowOffset = first == null ? -1 : buffer.offset(first.start());
  }

  /** Starts on all the rows of the file whose head is in the buffer, with a new slot per field. */
  void startWholeFile(CsvHead head, int minFields, Surplus surplus) {
    int[] bases = IntStream.range(0, head.width()).map(field -> batch.addSlot()).toArray();
    enter(head, new Shape(bases, minFields, surplus));
    startAtFirstRow(head, Long.MAX_VALUE);
  }

  void startAtFirstRow(CsvHead head, long end) {
    long firstLine = head.dataLine();
    buffer.advanceTo(head.dataStart());
    start(firstLine, end);
  }

  /** Starts at the buffer's position, and frames the records that start before {@code end}. */
  void start(long firstLine, long end) {
    line = firstLine;
    countsLines = firstLine != RecordPosition.UNKNOWN;
    splitEnd = end;
    resetIndexes();
  }

  /** Returns whether the row framed last may be the file's last. */
  boolean mayHaveEnded(long fileLength) {
    byte[] bytes = buffer.bytes();
    for (int at = buffer.position(); at < dataEnd; at++) {
      if (!dialect().isStructural(bytes[at]) && bytes[at] != ' ') {
        return false;
      }
    }
    return !buffer.isSplittable()
        || buffer.hasEnded()
        || buffer.offset(buffer.limit()) >= fileLength;
  }

  /** Returns whether a field of the batch may start with a quote that was read as text. */
  boolean mayHoldQuotes() {
    return regular.sawQuote;
  }

  /** Counts the records in the buffer from a row of the batch on. */
  int recordsFrom(int row) {
    return new FooterSearch(framing, 2 * Settings.MAX_SKIPPED)
        .lastRecords(buffer, batch.start(row))
        .size();
  }

  RecordPosition recordPosition(int row) {
    return batch.recordPosition(buffer, row);
  }

  /** Frames the next batch, with the contract of {@link RecordSource#next}. */
  int next(int maxRows) {
    regular.sawQuote = false;
    int rows = 0;
    int malformed = 0;
    while (rows < maxRows && malformed < batch.capacity()) {
      if (buffer.offset(buffer.position()) >= splitEnd) {
        return rows > 0 ? rows : RecordSource.END;
      }
      CsvOutcome outcome = frame(buffer.position(), rows);
      if (outcome == CsvOutcome.ROW) {
        rows++;
      } else if (outcome == CsvOutcome.MALFORMED) {
        malformed++;
      } else if (outcome == CsvOutcome.INCOMPLETE) {
        buffer.checkRecordSize(buffer.position(), buffer.limit(), line());
        // The cells of a batch point into the buffer, so it is refilled only between batches.
        return rows > 0 ? rows : refill();
      }
    }
    return rows;
  }

  private void setShape(Shape rowShape) {
    shape = rowShape;
    regular.bind(shape.bases());
  }

  private int refill() {
    if (!buffer.fill()) {
      return RecordSource.END;
    }
    resetIndexes();
    return 0;
  }

  private void resetIndexes() {
    regular.reset();
    dataEnd = footer.dataEnd(buffer);
    afterBlankLines = 0;
  }

  private CsvOutcome frame(int start, int row) {
    byte[] bytes = buffer.bytes();
    if (start >= dataEnd) {
      return CsvOutcome.INCOMPLETE;
    } else if (Dialect.isLineEnd(bytes[start])) {
      return keepsBlankLines ? frameBlankLine(start, row) : pass(start, 0, CsvOutcome.SKIPPED);
    } else if (framing.startsComment(bytes, start)) {
      int end = Words.find(bytes, start, buffer.limit(), '\n', '\r');
      return end == buffer.limit() ? CsvOutcome.INCOMPLETE : skip(Counter.COMMENT_LINES, end, 0);
    }
    int[] bases = shape.bases();
    int end =
        dialect().brackets()
            ? RegularRecords.IRREGULAR
            : regular.frame(bytes, start, buffer.limit(), batch.cells(), row);
    // A regular record with fewer bytes than fields holds only delimiters.
    if (end - start < bases.length
        || end - start > settings.maxFieldSize
        || !buffer.isDecodable(start, end)
        || repeatedHeader.isAt(bytes, start, end)) {
      return frameIrregular(start, row);
    }
    return accept(start, end, regular.innerLines, row);
  }

  /** Reads a blank line in a one-column file as a null, unless only blank lines follow. */
  private CsvOutcome frameBlankLine(int start, int row) {
    byte[] bytes = buffer.bytes();
    afterBlankLines = Math.max(afterBlankLines, start);
    while (afterBlankLines < dataEnd && Dialect.isLineEnd(bytes[afterBlankLines])) {
      afterBlankLines++;
    }
    boolean isAboveRecord = afterBlankLines < dataEnd;
    if (!isAboveRecord && !buffer.hasEnded()) {
      return CsvOutcome.INCOMPLETE;
    } else if (!isAboveRecord || !Dialect.endsBlankLine(bytes, start)) {
      return pass(start, 0, CsvOutcome.SKIPPED);
    }
    storeNulls(row);
    return accept(start, start, 0, row);
  }

  private void storeNulls(int row) {
    for (int base : shape.bases()) {
      batch.cells()[base + row] = Cell.NULL;
    }
  }

  private CsvOutcome frameIrregular(int start, int row) {
    if (!parser.parse(buffer.bytes(), start, buffer.limit(), buffer.hasEnded())) {
      // The rows above any damage are delivered first.
      if (parser.damage != null && row == 0) {
        noticeBackslashQuote(start, buffer.limit());
        throw DataErrors.damaged(
            buffer.path(),
            buffer.recordPosition(start, buffer.limit(), line()),
            parser.damage,
            advisor().forDamage(start));
      }
      return CsvOutcome.INCOMPLETE;
    }
    int end = parser.end;
    buffer.checkRecordSize(start, end, line());
    if (repeatedHeader.isAt(buffer.bytes(), start, end)) {
      warnOnce(
          Counter.REPEATED_HEADERS,
          start,
          end,
          "skipped a record that repeats the header, and any others like it.");
      return skip(Counter.REPEATED_HEADERS, end, parser.innerLines);
    } else if (parser.fields == 1 && shape.bases().length > 1 && !parser.hasQuotedField) {
      if (Ascii.trimStart(buffer.bytes(), start, end) == end
          || (end - start == 1 && buffer.bytes()[start] == TextBuffer.CTRL_Z)) {
        return pass(end, 0, CsvOutcome.SKIPPED);
      } else if (settings.slashComments
          && !settings.padsShortRows
          && HeadCursor.startsWithSlashes(buffer.bytes(), start)) {
        return skip(Counter.COMMENT_LINES, end, parser.innerLines);
      }
    } else if (end - start == parser.fields - 1 && skipsEmptyRows) {
      warnOnce(
          Counter.EMPTY_ROWS,
          start,
          end,
          "skipped a row of nothing but delimiters, and any others like it. Set skip_empty_rows=false to keep them.");
      return skip(Counter.EMPTY_ROWS, end, 0);
    }
    String fault = fault(start, end);
    if (fault != null) {
      noticeBackslashQuote(start, end);
      Advice fromHead = buffer.offset(start) == firstRowOffset ? firstRowAdvice : Advice.NONE;
      MalformedAction action =
          observer.malformed(
              row,
              buffer.recordPosition(start, end, line()),
              fault,
              () -> advisor().forRecord(start, end, parser.fields, fromHead));
      if (action == MalformedAction.DROP) {
        return pass(end, parser.innerLines, CsvOutcome.MALFORMED);
      } else if (action == MalformedAction.KEEP_AS_NULLS) {
        storeNulls(row);
      } else {
        storeReadableFields(start, row);
      }
      return accept(start, end, parser.innerLines, row);
    }
    regular.sawQuote = true;
    storeParsedFields(row);
    return accept(start, end, parser.innerLines, row);
  }

  private RecordAdvice advisor() {
    return new RecordAdvice(buffer, settings, framing, shape.minFields(), shape.bases().length);
  }

  private void noticeBackslashQuote(int start, int end) {
    if (Words.find(buffer.bytes(), start, end, '\\') < end
        && advisor().otherDialect(start).equals(Optional.of(RecordAdvice.BACKSLASH_QUOTES))) {
      onBackslashQuote.run();
    }
  }

  private @Nullable String fault(int start, int end) {
    int width = shape.bases().length;
    if (parser.fault != null) {
      return parser.fault;
    } else if (!buffer.isDecodable(start, end)) {
      return buffer.undecodableReason();
    } else if (parser.fields < shape.minFields()) {
      return "the row has %s of %s fields".formatted(parser.fields, width);
    } else if (parser.lastFilled >= width && shape.surplus() == Surplus.MALFORMED) {
      return "the row has %s fields, not %s".formatted(parser.fields, width);
    }
    return null;
  }

  private void storeReadableFields(int start, int row) {
    // Finding advice parses the record in other dialects, over the text of its fields.
    parser.parse(buffer.bytes(), start, buffer.limit(), buffer.hasEnded());
    regular.sawQuote = true;
    storeParsedFields(row);
    long[] cells = batch.cells();
    for (int base : shape.bases()) {
      if (!buffer.isText(cells[base + row])) {
        cells[base + row] = Cell.NULL;
      }
    }
  }

  private void storeParsedFields(int row) {
    int[] bases = shape.bases();
    int kept = Math.min(parser.fields, RecordParser.MAX_KEPT_FIELDS);
    if (shape.surplus() == Surplus.ADDED && kept > bases.length) {
      int[] known = bases;
      bases =
          IntStream.range(0, kept)
              .map(field -> field < known.length ? known[field] : batch.addSlot())
              .toArray();
      setShape(new Shape(bases, shape.minFields(), Surplus.ADDED));
    }
    for (int field = 0; field < bases.length; field++) {
      batch.cells()[bases[field] + row] = field < kept ? parser.cell(field) : Cell.NULL;
    }
  }

  private void warnOnce(Counter skipped, int start, int end, String message) {
    if (warned.add(skipped)) {
      String position = buffer.recordPosition(start, end, line()).describe();
      observer.warn(
          new Warning(
              skipped.name().toLowerCase(Locale.ROOT) + "_skipped",
              buffer.path() + ", " + position + ": " + message));
    }
  }

  private CsvOutcome accept(int start, int end, int innerLines, int row) {
    buffer.checkRecordSize(start, end, line());
    batch.setPosition(row, start, end, line());

    return pass(end, innerLines, CsvOutcome.ROW);
  }

  private CsvOutcome skip(Counter counter, int end, int innerLines) {
    observer.count(counter, 1);
    return pass(end, innerLines, CsvOutcome.SKIPPED);
  }

  private CsvOutcome pass(int lineEnd, int innerLines, CsvOutcome outcome) {
    line += innerLines + (Dialect.countsLine(buffer.bytes(), lineEnd) ? 1 : 0);
    buffer.advanceTo(lineEnd + 1);
    return outcome;
  }

  private long line() {
    return countsLines ? line : RecordPosition.UNKNOWN;
  }
}
