package io.esqlfed.format.text;

import io.esqlfed.format.value.ValueParser;
import io.esqlfed.format.vector.Vector;

/** Decodes scalars with a {@link ValueParser}. */
class ParsingDecoder extends CellDecoder {
  private final ValueParser parser;
  private final NullWords nullWords;
  private final boolean declared;
  private final boolean takesJsonStrings;

  /** A JSON string may be an inferred date or time, or a declared value of any type. */
  ParsingDecoder(
      ValueParser parser,
      boolean declared,
      boolean isTime,
      NullWords nullWords,
      BadValueListener badValues) {
    super(badValues);
    this.parser = parser;
    this.nullWords = nullWords;
    this.declared = declared;
    this.takesJsonStrings = declared || isTime;
  }

  @Override
  protected final boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    boolean parsable = Cell.kind(cell) <= (takesJsonStrings ? Cell.JSON_STRING : Cell.QUOTED);
    return (parsable && parser.parse(bytes, Cell.start(cell), Cell.end(cell), out, index))
        || decodeUnusual(bytes, cell, out, index, row);
  }

  /** Looks for padding and null words, only after plain parsing has failed. */
  private boolean decodeUnusual(byte[] bytes, long cell, Vector out, int index, int row) {
    int kind = Cell.kind(cell);
    boolean lenient = kind <= Cell.QUOTED || (declared && kind == Cell.JSON_STRING);
    if (lenient ? nullWords.matchOrBlank(bytes, cell) : Cell.isEmptyComposite(bytes, cell)) {
      out.setNull(index);
      return true;
    }
    long trimmed = Cell.trim(bytes, cell);
    if (lenient
        && trimmed != cell
        && parser.parse(bytes, Cell.start(trimmed), Cell.end(trimmed), out, index)) {
      return true;
    }
    String note = kind == Cell.JSON_STRING && !takesJsonStrings ? ", not a JSON string" : "";
    return badValue(bytes, cell, parser.expected() + note, out, index, row);
  }
}
