package io.esqlfed.format.ndjson;

import static java.util.Objects.requireNonNull;

import io.esqlfed.ColumnPath;
import io.esqlfed.bytes.Words;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks one JSON object and notes where its values are, and those of the objects inside it. */
final class RowScanner {
  record UnknownValue(JsonKey key, long cell) {}

  /** Keys beyond the columns' own get this much memory. Once it is used, none are cached. */
  private static final long SPARE_KEY_BYTES = 4 << 20;

  /** A key takes about this many bytes besides its text. */
  private static final int KEY_OVERHEAD = 256;

  private final JsonLexer lexer;
  private final CellBatch batch;
  private final Function<ColumnPath, JsonField> fields;

  /** A key that was cached across lines must not match where a line end ends the record. */
  private final JsonKey rootInLines = JsonKey.root();

  private final JsonKey rootInDocuments = JsonKey.root();
  private final List<UnknownValue> unknown = new ArrayList<>();
  private final List<JsonField> skippedParents = new ArrayList<>();
  private long keyBytesLeft;
  private long record;
  private int row;
  private JsonKey lastPlain = rootInLines;
  private @Nullable JsonField repeated;

  RowScanner(
      JsonLexer lexer, CellBatch batch, Function<ColumnPath, JsonField> fields, int maxFields) {
    this.lexer = lexer;
    this.batch = batch;
    this.fields = fields;
    this.keyBytesLeft = SPARE_KEY_BYTES + 4L * KEY_OVERHEAD * maxFields;
  }

  /** Scans the object that opens there into a row, and returns the index after it. */
  int scan(byte[] bytes, int open, int intoRow) {
    record++;
    row = intoRow;
    repeated = null;
    unknown.clear();
    skippedParents.clear();
    int end = object(bytes, open, lexer.spansLines ? rootInDocuments : rootInLines, 1);
    for (int i = 0; i < skippedParents.size(); i++) {
      markPresent(bytes, skippedParents.get(i), open);
    }
    return end;
  }

  /** Makes a struct and those around it not null. Any object of the record can stand for them. */
  private void markPresent(byte[] bytes, JsonField struct, int open) {
    long[] cells = batch.cells();
    for (JsonField field = struct; field != null; field = field.parent) {
      long cell = cells[field.base + row];
      if (field.base != CellBatch.DISCARD
          && (Cell.isNull(cell) || Cell.isEmptyComposite(bytes, cell))) {
        cells[field.base + row] = Cell.of(Cell.COMPOSITE, open, open + 1);
      }
    }
  }

  /** Returns the number of the record scanned last, as {@link JsonField#seenIn} holds it. */
  long record() {
    return record;
  }

  /** Returns a column for which the record scanned last has two values, or null. */
  @Nullable JsonField repeated() {
    return repeated;
  }

  /** Returns the values that the record scanned last has in unreported fields. */
  List<UnknownValue> unknown() {
    return unknown;
  }

  private int object(byte[] bytes, int open, JsonKey parent, int depth) {
    JsonKey previous = parent.opening();
    int at = open;
    while (true) {
      at = plainMembers(bytes, at, previous);
      previous = lastPlain;
      JsonKey key = previous.next;
      if (key == null || !key.isAt(bytes, at)) {
        int next = lexer.space(bytes, at == open ? at + 1 : at);
        if (bytes[next] == '}') {
          if (at == open && parent.field.objects == JsonField.ObjectUse.ENTERED_UNLESS_EMPTY) {
            store(parent.field, Cell.of(Cell.COMPOSITE, open, next + 1));
          }
          return next + 1;
        }
        key = unpredictedKey(bytes, at, at == open, parent, previous);
      }
      at = lexer.space(bytes, at + key.length);
      at = bytes[at] == '{' ? inner(bytes, at, key, depth) : value(bytes, at, key, depth);
      previous = key;
    }
  }

  /**
   * Scans members while their keys are the predicted ones and their values are plain scalars with
   * nothing to report. It stores what {@link #value} would, and calls only inlined methods. Returns
   * the index after them, and leaves their last key in {@link #lastPlain}.
   */
  private int plainMembers(byte[] bytes, int from, JsonKey before) {
    long[] cells = batch.cells();
    JsonKey previous = before;
    int at = from;
    for (JsonKey key = previous.next; key != null && key.isAt(bytes, at); key = key.next) {
      int start = at + key.length;
      long word = Words.read(bytes, start);
      int end;
      long cell;
      if ((byte) word == '"') {
        end = PlainScalars.string(bytes, start, word);
        cell = Cell.of(Cell.JSON_STRING, start + 1, end - 1);
      } else if ((byte) word <= '9') {
        end = PlainScalars.number(bytes, start, word);
        cell = Cell.of(Cell.BARE, start, end);
      } else if ((int) word == PlainScalars.NULL) {
        end = start + "null".length();
        cell = Cell.NULL;
      } else {
        end = PlainScalars.bool(start, word);
        cell = Cell.of(Cell.BARE, start, end);
      }
      JsonField field = key.field;
      if (end == PlainScalars.OTHER || field.seenIn == record || field.isUnreported) {
        break;
      }
      field.seenIn = record;
      cells[field.base + row] = cell;
      previous = key;
      at = end;
    }
    lastPlain = previous;
    return at;
  }

  private int value(byte[] bytes, int start, JsonKey key, int depth) {
    JsonField field = key.field;
    int end = lexer.value(bytes, start, depth);
    store(field, field.base == CellBatch.DISCARD ? Cell.NULL : lexer.cell(bytes, start, end));
    if (field.isUnreported) {
      long cell = lexer.cell(bytes, start, end);
      if (JsonEntries.holdsValue(bytes, cell)) {
        unknown.add(new UnknownValue(key, cell));
      }
    }
    return end;
  }

  private int inner(byte[] bytes, int open, JsonKey key, int depth) {
    JsonField.ObjectUse objects = key.field.objects;
    if (objects == JsonField.ObjectUse.SKIPPED) {
      return lexer.value(bytes, open, depth);
    } else if (objects == JsonField.ObjectUse.TAKEN) {
      return value(bytes, open, key, depth);
    }
    lexer.checkDepth(depth + 1, open);
    if (objects == JsonField.ObjectUse.STRUCT && key.field.objectIn != record) {
      // A second object under the name adds to the struct, and is no second value.
      key.field.objectIn = record;
      store(key.field, Cell.of(Cell.COMPOSITE, open, open + 1));
    }
    int end = object(bytes, open, key, depth + 1);
    if (objects == JsonField.ObjectUse.TAKEN_AND_ENTERED) {
      store(key.field, Cell.of(Cell.COMPOSITE, open, end));
    }
    return end;
  }

  private void store(JsonField field, long cell) {
    if (field.seenIn == record && field.isColumn) {
      if (field.hasOtherNames && cell == Cell.NULL) {
        return;
      } else if (!field.hasOtherNames || batch.cells()[field.base + row] != Cell.NULL) {
        repeated = field;
      }
    }
    field.seenIn = record;
    batch.cells()[field.base + row] = cell;
  }

  /** Returns the key at {@code start}, when it is not the one that was predicted. */
  private JsonKey unpredictedKey(
      byte[] bytes, int start, boolean isFirst, JsonKey parent, JsonKey previous) {
    JsonKey key = previous.otherNext;
    if (key == null || !key.isAt(bytes, start)) {
      int quote = lexer.punctuation(bytes, start, isFirst ? '{' : ',');
      int afterQuotes = lexer.key(bytes, quote);
      int end = lexer.punctuation(bytes, afterQuotes, ':');
      key = parent.child(bytes, start, end);
      if (key == null) {
        ColumnPath path =
            parent.path.child(Cell.text(bytes, lexer.cell(bytes, quote, afterQuotes)));
        key = new JsonKey(bytes, start, end, path, fields.apply(path));
        key.skipsParent =
            key.field.parent != null
                && key.field.parent != parent.field
                && key.field.parent != parent.field.parent;
        keyBytesLeft -= KEY_OVERHEAD + key.length + path.dotted().length();
        if (keyBytesLeft < 0) {
          return noted(key);
        }
        parent.addChild(key);
      }
    }
    previous.wasFollowedBy(key, record);
    return noted(key);
  }

  private JsonKey noted(JsonKey key) {
    if (key.skipsParent) {
      skippedParents.add(requireNonNull(key.field.parent));
    }
    return key;
  }
}
