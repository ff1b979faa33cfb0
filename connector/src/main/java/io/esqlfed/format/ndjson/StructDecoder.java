package io.esqlfed.format.ndjson;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.infer.InferredTextType;
import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.NameMatching;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Decodes objects inside arrays, and objects that are declared as structs. */
final class StructDecoder extends CellDecoder {
  /** Receives each member that holds a value but matches no field of the struct. */
  interface UnknownFieldListener {
    void report(int row, String name);
  }

  private final List<CellDecoder> fields;
  private final byte[][] sources;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();
  private final NameMatching names;
  private final UnknownFieldListener unknownFields;
  private final JsonEntries entries = new JsonEntries();
  private final BitSet filled = new BitSet();

  StructDecoder(
      StructType type,
      List<CellDecoder> fields,
      NameMatching names,
      UnknownFieldListener unknownFields,
      BadValueListener badValues) {
    super(badValues);
    this.fields = fields;
    this.names = names;
    this.unknownFields = unknownFields;
    sources = new byte[fields.size()][];
    for (int i = 0; i < sources.length; i++) {
      StructField field = type.fields()[i];
      String source =
          field.metadata().contains(InferredTextType.SOURCE)
              ? field.metadata().getString(InferredTextType.SOURCE)
              : field.name();
      sources[i] = source.getBytes(UTF_8);
      exact.putIfAbsent(source, i);
      folded.putIfAbsent(names.key(source), i);
    }
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    if (!JsonEntries.isObject(bytes, cell)) {
      return badValue(bytes, cell, "an object", out, index, row);
    }
    filled.clear();
    entries.open(bytes, cell);
    int field = -1;
    while (entries.next(bytes)) {
      field = find(bytes, entries.key(), field + 1);
      if (field >= 0 && filled.get(field)) {
        return badValue(bytes, cell, "an object with one value for each key", out, index, row);
      } else if (field >= 0) {
        filled.set(field);
        fields.get(field).decode(bytes, entries.value(), out.getChild(field), index, row);
      } else if (JsonEntries.holdsValue(bytes, entries.value())) {
        unknownFields.report(row, Cell.text(bytes, entries.key()));
      }
    }
    for (int absent = filled.nextClearBit(0);
        absent < sources.length;
        absent = filled.nextClearBit(absent + 1)) {
      out.getChild(absent).setNull(index);
    }
    return true;
  }

  /** Returns the field that a key names, or -1. The {@code likely} field is tried first. */
  private int find(byte[] bytes, long key, int likely) {
    if (likely < sources.length
        && Arrays.equals(
            sources[likely], 0, sources[likely].length, bytes, Cell.start(key), Cell.end(key))) {
      return likely;
    }
    String name = Cell.text(bytes, key);
    Integer field = exact.get(name);
    return field != null ? field : folded.getOrDefault(names.key(name), -1);
  }
}
