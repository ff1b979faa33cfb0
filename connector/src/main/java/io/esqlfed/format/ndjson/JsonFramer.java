package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.EsqlfedException;
import io.esqlfed.bytes.Words;
import io.esqlfed.dataset.Limits;
import io.esqlfed.format.Advice;
import io.esqlfed.format.DataErrors;
import io.esqlfed.format.MalformedAction;
import io.esqlfed.format.ReadObserver;
import io.esqlfed.format.RecordPosition;
import io.esqlfed.format.RecordSource;
import io.esqlfed.format.text.CellBatch;
import io.esqlfed.format.text.TextBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Frames a file's JSON rows into batches of cells, and reports the records that are not rows. */
final class JsonFramer {
  /** Receives each value that a row has in a field whose {@link JsonField#isUnreported} is set. */
  interface UnknownValueListener {
    void report(int row, JsonKey key, long cell);
  }

  private enum JsonOutcome {
    ROW,
    SKIPPED,
    MALFORMED,
    INCOMPLETE,
    END_OF_SPLIT
  }

  /** The lexer never looks further ahead than the length of an escaped surrogate pair. */
  private static final int LOOKAHEAD = 12;

  private static final int SHOWN_BYTES = 20;

  private static final Advice TWO_VALUES =
      Advice.possible("If their keys differ in case, turn spark.sql.caseSensitive on.");

  private final TextBuffer buffer;
  private final CellBatch batch;
  private final ReadObserver observer;
  private final UnknownValueListener unknownValues;
  private final @Nullable String recordsPath;
  private final int maxDepth;
  private final int maxKeptDocument;
  private final JsonLexer lexer;
  private final RowScanner scanner;

  /** This is null while every line end ends a record. */
  private @Nullable JsonOutline outline;

  private long splitEnd;
  private long line;
  private boolean countsLines;
  private int framed;

  /**
   * This is the index of a document that may prove to have no rows, or -1. Its text is kept, to
   * report it whole.
   */
  private int documentStart = -1;

  private long documentLine;

  JsonFramer(
      TextBuffer buffer,
      CellBatch batch,
      Function<ColumnPath, JsonField> fields,
      int maxFields,
      @Nullable String recordsPath,
      Limits limits,
      ReadObserver observer,
      UnknownValueListener unknownValues) {
    this.unknownValues = unknownValues;
    this.buffer = buffer;
    this.batch = batch;
    this.observer = observer;
    this.recordsPath = recordsPath;
    maxDepth = limits.maxNestingDepth();
    maxKeptDocument = limits.maxRecordSize();
    lexer = new JsonLexer(maxDepth);
    scanner = new RowScanner(lexer, batch, fields, maxFields);
  }

  /** Detects the file's shape. The buffer must be at the start of the file. */
  JsonShape shape(boolean spansLines) {
    return recordsPath == null ? JsonShape.of(buffer, spansLines) : JsonShape.DOCUMENTS;
  }

  /** Starts at the buffer's position, and frames the lines that start before {@code end}. */
  void start(JsonShape shape, long firstLine, long end) {
    lexer.spansLines = shape == JsonShape.DOCUMENTS;
    outline = lexer.spansLines ? new JsonOutline(lexer, recordsPath) : null;
    line = firstLine;
    countsLines = firstLine != RecordPosition.UNKNOWN;
    splitEnd = end;
    documentStart = -1;
  }

  /** Returns a number that grows with each record, as {@link JsonField#seenIn} does. */
  long records() {
    return scanner.record();
  }

  /** Frames a batch as {@link RecordSource#next} does, from about {@code maxBytes} at most. */
  int next(int maxRows, int maxBytes) {
    batch.clear(0, framed);
    framed = 0;
    int malformed = 0;
    int start = buffer.position();
    while (framed < maxRows
        && malformed < batch.capacity()
        && buffer.position() - start < maxBytes) {
      JsonOutcome outcome = frame(buffer.position());
      if (outcome == JsonOutcome.ROW) {
        framed++;
      } else if (outcome == JsonOutcome.MALFORMED) {
        malformed++;
      } else if (outcome == JsonOutcome.END_OF_SPLIT) {
        return framed > 0 ? framed : RecordSource.END;
      } else if (outcome == JsonOutcome.INCOMPLETE) {
        keepDocument();
        buffer.checkRecordSize(buffer.position(), buffer.limit(), line());
        // The cells of a batch point into the buffer, so it is refilled only between batches.
        return framed > 0 || buffer.fill() ? framed : RecordSource.END;
      }
    }
    return framed;
  }

  /**
   * Goes back to the start of the document before the buffer drops it, unless it is too long to
   * keep.
   */
  private void keepDocument() {
    if (outline != null
        && documentStart >= 0
        && !buffer.hasEnded()
        && buffer.limit() - documentStart <= maxKeptDocument) {
      outline.leaveDocument();
      buffer.advanceTo(documentStart);
      line = documentLine;
    }
    documentStart = -1;
  }

  private JsonOutcome frame(int start) {
    byte[] bytes = buffer.bytes();
    byte first = bytes[start];
    if (buffer.offset(start) >= splitEnd && bytes[start - 1] == '\n') {
      return JsonOutcome.END_OF_SPLIT;
    } else if (start == buffer.limit()) {
      checkEnd(start);
      return JsonOutcome.INCOMPLETE;
    } else if (first == '\n' || first == ' ' || first == '\r' || first == '\t') {
      line += first == '\n' ? 1 : 0;
      buffer.advanceTo(start + 1);
      return JsonOutcome.SKIPPED;
    }

    try {
      return outline == null ? frameInLine(bytes, start) : frameInDocument(bytes, start, outline);
    } catch (InvalidJson invalid) {
      batch.clear(framed, framed + 1);
      return recover(bytes, start, invalid);
    }
  }

  private JsonOutcome frameInLine(byte[] bytes, int start) {
    if (bytes[start] != '{') {
      throw InvalidJson.expected("an object, as every row must be", start);
    }
    int end = scanner.scan(bytes, start, framed);
    int after = lexer.space(bytes, end);
    if (bytes[after] != '\n' && bytes[after] != '{') {
      throw InvalidJson.expected("the end of the line", after);
    }
    JsonOutcome outcome = accept(start, end);
    if (bytes[after] == '\n') {
      line++;
      buffer.advanceTo(after + 1);
    }
    return outcome;
  }

  private JsonOutcome frameInDocument(byte[] bytes, int start, JsonOutline around) {
    if (!around.startsRow(bytes[start])) {
      boolean wasSearching = around.isSearchingDocument();
      int end = around.step(bytes, start, buffer.limit());
      if (around.missedRows()) {
        int from = documentStart < 0 ? start : documentStart;
        line = documentStart < 0 ? line : documentLine;
        buffer.advanceTo(from);
        documentStart = -1;
        String path = DataErrors.quote(String.valueOf(recordsPath));
        return malformed(from, end, "this document has no array at records_path " + path);
      } else if (around.isSearchingDocument() != wasSearching) {
        documentStart = wasSearching ? -1 : start;
        documentLine = line;
      }
      return pass(end, JsonOutcome.SKIPPED);
    }
    boolean isObject = bytes[start] == '{';
    int end = isObject ? scanner.scan(bytes, start, framed) : lexer.value(bytes, start, 0);
    if (!isObject && end == buffer.limit()) {
      return JsonOutcome.INCOMPLETE;
    }
    around.passRow();
    return isObject ? accept(start, end) : malformed(start, end, "the row is not a JSON object");
  }

  /** Accepts a record that is valid JSON, unless it is malformed in another way. */
  private JsonOutcome accept(int start, int end) {
    buffer.checkRecordSize(start, end, line());
    JsonField repeated = scanner.repeated();
    if (repeated != null) {
      return malformed(
          start,
          end,
          "the record has two values for " + DataErrors.quote(repeated.path.dotted()),
          TWO_VALUES);
    } else if (!buffer.isDecodable(start, end)) {
      return malformed(start, end, "the record has bytes that are not in JSON's encoding, UTF-8");
    }
    batch.setPosition(framed, start, end, line());
    for (int i = 0; i < scanner.unknown().size(); i++) {
      RowScanner.UnknownValue value = scanner.unknown().get(i);
      unknownValues.report(framed, value.key(), value.cell());
    }
    return pass(end, JsonOutcome.ROW);
  }

  private JsonOutcome recover(byte[] bytes, int start, InvalidJson invalid) {
    int limit = buffer.limit();
    if (invalid.isTooDeep) {
      throw DataErrors.pastLimit(
          buffer.path(),
          buffer.recordPosition(start, invalid.at, line()),
          "JSON is nested deeper than",
          "max_nesting_depth",
          maxDepth);
    } else if (outline == null) {
      int lineEnd = Words.find(bytes, start, limit, '\n');
      if (lineEnd == limit) {
        return JsonOutcome.INCOMPLETE;
      }
      buffer.checkRecordSize(start, lineEnd, line());
      int end = bytes[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
      return malformed(start, end, describe(invalid, end));
    } else if (framed > 0
        || (!buffer.hasEnded() && invalid.at + LOOKAHEAD + SHOWN_BYTES >= limit)) {
      // The rows above any damage are delivered first.
      return JsonOutcome.INCOMPLETE;
    }
    countLines(invalid.at);
    throw damaged(invalid.at, describe(invalid, limit));
  }

  private String describe(InvalidJson invalid, int end) {
    String found = buffer.text(Math.min(invalid.at, end), Math.min(invalid.at + SHOWN_BYTES, end));
    String hint =
        found.indexOf(0) >= 0 ? " (the encoding must be UTF-8, or have a byte order mark)" : "";
    return "invalid JSON: expected %s, found %s%s"
        .formatted(
            invalid.getMessage(), found.isBlank() ? "its end" : DataErrors.quote(found), hint);
  }

  private void checkEnd(int at) {
    if (framed == 0 && buffer.hasEnded() && outline != null && !outline.isBetweenDocuments()) {
      throw damaged(at, "invalid JSON: the file ends inside an array or an object");
    }
  }

  private EsqlfedException damaged(int at, String reason) {
    return DataErrors.damaged(
        buffer.path(),
        buffer.recordPosition(at, at, line()),
        reason + ", in a file that is not one object a line");
  }

  private JsonOutcome malformed(int start, int end, String reason) {
    return malformed(start, end, reason, Advice.NONE);
  }

  private JsonOutcome malformed(int start, int end, String reason, Advice advice) {
    batch.clear(framed, framed + 1);
    MalformedAction action =
        observer.malformed(framed, buffer.recordPosition(start, end, line()), reason, () -> advice);
    batch.setPosition(framed, start, end, line());
    return pass(end, action == MalformedAction.DROP ? JsonOutcome.MALFORMED : JsonOutcome.ROW);
  }

  private JsonOutcome pass(int end, JsonOutcome outcome) {
    if (outline != null) {
      countLines(end);
    }
    buffer.advanceTo(end);
    return outcome;
  }

  /** Counts the line ends from the position up to that index. */
  private void countLines(int end) {
    for (int at = buffer.position(); (at = Words.find(buffer.bytes(), at, end, '\n')) < end; at++) {
      line++;
    }
  }

  private long line() {
    return countsLines ? line : RecordPosition.UNKNOWN;
  }
}
