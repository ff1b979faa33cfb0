package io.esqlfed.format.ndjson;

import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.vector.MapVector;
import io.esqlfed.format.vector.Vector;
import java.util.HashSet;
import java.util.Set;

/** Decodes objects as maps. */
final class MapDecoder extends CellDecoder {
  private final CellDecoder keys;
  private final CellDecoder values;
  private final JsonEntries entries = new JsonEntries();
  private final Set<Object> seen = new HashSet<>();

  MapDecoder(CellDecoder keys, CellDecoder values, BadValueListener badValues) {
    super(badValues);
    this.keys = keys;
    this.values = values;
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    if (!JsonEntries.isObject(bytes, cell)) {
      return badValue(bytes, cell, "an object", out, index, row);
    }
    var map = (MapVector) out;
    Vector keyVector = map.getChild(0);
    map.begin(index);
    seen.clear();
    entries.open(bytes, cell);
    while (entries.next(bytes)) {
      int entry = map.add(index);
      if (!keys.decode(bytes, entries.key(), keyVector, entry, row)) {
        out.setNull(index);
        return false;
      } else if (keyVector.isNullAt(entry) || !seen.add(keyVector.value(entry))) {
        return badValue(
            bytes, cell, "an object whose keys are distinct and not null", out, index, row);
      }
      values.decode(bytes, entries.value(), map.getChild(1), entry, row);
    }
    return true;
  }
}
