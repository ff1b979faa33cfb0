package io.esqlfed.format.ndjson;

import io.esqlfed.EsqlfedException;
import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.vector.ArrayVector;
import io.esqlfed.format.vector.Vector;
import java.util.function.IntFunction;

/** Decodes arrays, keeping nulls and order. Any other value is an array of one element. */
final class ArrayDecoder extends CellDecoder {
  private final CellDecoder elements;
  private final JsonEntries entries = new JsonEntries();

  private final long maxElements;
  private final IntFunction<EsqlfedException> tooLarge;

  /** A row that takes a batch past {@code maxElements} fails with {@code tooLarge}'s error. */
  ArrayDecoder(
      CellDecoder elements,
      long maxElements,
      IntFunction<EsqlfedException> tooLarge,
      BadValueListener badValues) {
    super(badValues);
    this.elements = elements;
    this.maxElements = maxElements;
    this.tooLarge = tooLarge;
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    var array = (ArrayVector) out;
    array.begin(index);
    if (!JsonEntries.isArray(bytes, cell)) {
      boolean fits = elements.decode(bytes, cell, array.getChild(0), array.add(index), row);
      if (!fits) {
        out.setNull(index);
      }
      return fits;
    }
    entries.open(bytes, cell);
    while (entries.advance(bytes)) {
      int element = array.add(index);
      if (element > maxElements) {
        throw tooLarge.apply(row);
      }
      if (elements instanceof StructDecoder structs && bytes[entries.position()] == '{') {
        // The struct finds the object's end, which saves a pass over it.
        entries.skipTo(
            structs.decodeObject(bytes, entries.position(), array.getChild(0), element, row));
      } else {
        entries.readEntry(bytes);
        elements.decode(bytes, entries.value(), array.getChild(0), element, row);
      }
    }
    return true;
  }
}
