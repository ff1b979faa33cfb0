package io.esqlfed.format.ndjson;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.text.Cell;
import io.esqlfed.format.text.CellDecoder;
import io.esqlfed.format.vector.Vector;
import io.esqlfed.schema.NameMatching;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes objects that are inside arrays or maps, or that are read whole as one column. */
final class StructDecoder extends CellDecoder {
  /** Receives each member that holds a value but matches no field of the struct. */
  interface UnknownFieldListener {
    void report(int row, String name);
  }

  /**
   * Describes one field of the struct.
   *
   * @param source is its key in the files
   * @param decoder is null if the query prunes the field
   */
  record StructMember(String source, @Nullable CellDecoder decoder) {}

  /** Holds a key that names a field of this struct from outside it, without the struct's name. */
  private record JoinedKey(String name, long value) {}

  private final @Nullable CellDecoder[] decoders;
  private final byte[][] sources;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();
  private final int longestSource;
  private final NameMatching names;
  private final boolean joinsDottedKeys;
  private final UnknownFieldListener unknownFields;
  private final JsonEntries entries = new JsonEntries();

  /** Holds the current object's value for each field. */
  private final long[] values;

  /** The struct around this one leaves these here before it decodes this one. */
  private final List<JoinedKey> joined = new ArrayList<>();

  StructDecoder(
      List<StructMember> members,
      NameMatching names,
      boolean joinsDottedKeys,
      UnknownFieldListener unknownFields,
      BadValueListener badValues) {
    super(badValues);
    this.names = names;
    this.joinsDottedKeys = joinsDottedKeys;
    this.unknownFields = unknownFields;
    decoders = members.stream().map(StructMember::decoder).toArray(CellDecoder[]::new);
    sources = new byte[members.size()][];
    values = new long[members.size()];
    longestSource = members.stream().mapToInt(member -> member.source().length()).max().orElse(0);
    for (int i = 0; i < sources.length; i++) {
      String source = members.get(i).source();
      sources[i] = source.getBytes(UTF_8);
      exact.putIfAbsent(source, i);
      folded.putIfAbsent(names.key(source), i);
    }
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    String expected = gather(bytes, cell, row);
    joined.clear();
    if (expected != null) {
      Stream.of(decoders)
          .filter(StructDecoder.class::isInstance)
          .forEach(inner -> ((StructDecoder) inner).joined.clear());
      return badValue(bytes, cell, expected, out, index, row);
    }
    for (int field = 0, child = 0; field < decoders.length; field++) {
      CellDecoder decoder = decoders[field];
      if (decoder instanceof StructDecoder inner && !inner.joined.isEmpty()) {
        inner.decodeValue(bytes, values[field], out.getChild(child++), index, row);
      } else if (decoder != null) {
        decoder.decode(bytes, values[field], out.getChild(child++), index, row);
      }
    }
    return true;
  }

  /** Finds each field's value. Returns what was expected if the cell is no such object, or null. */
  private @Nullable String gather(byte[] bytes, long cell, int row) {
    Arrays.fill(values, Cell.ABSENT);
    boolean isDistinct = true;
    if (JsonEntries.isObject(bytes, cell)) {
      entries.open(bytes, cell);
      for (int field = 0; entries.next(bytes); field++) {
        long key = entries.key();
        if (field < sources.length
            && Arrays.equals(
                sources[field], 0, sources[field].length, bytes, Cell.start(key), Cell.end(key))) {
          isDistinct &= put(field, entries.value());
        } else {
          String name = Cell.text(bytes, key);
          isDistinct &= put(bytes, name, entries.value(), row);
          field = Math.max(find(name), field - 1);
        }
      }
    } else if (!Cell.isNull(cell)) {
      return "an object";
    }
    for (JoinedKey key : joined) {
      isDistinct &= put(bytes, key.name(), key.value(), row);
    }
    return isDistinct ? null : "an object with one value for each key";
  }

  /** Stores a member by its name, and returns false if its field already has a value. */
  private boolean put(byte[] bytes, String name, long value, int row) {
    int field = find(name);
    if (field >= 0) {
      return put(field, value);
    }
    for (int dot = name.indexOf('.');
        joinsDottedKeys && dot >= 0 && dot <= longestSource;
        dot = name.indexOf('.', dot + 1)) {
      int struct = find(name.substring(0, dot));
      if (struct >= 0 && decoders[struct] instanceof StructDecoder inner) {
        inner.joined.add(new JoinedKey(name.substring(dot + 1), value));
        return true;
      }
    }
    if (JsonEntries.holdsValue(bytes, value)) {
      unknownFields.report(row, name);
    }
    return true;
  }

  private boolean put(int field, long value) {
    boolean isFirst = values[field] == Cell.ABSENT;
    values[field] = value;
    return isFirst;
  }

  /** Returns the field that a key names, or -1. */
  private int find(String name) {
    Integer field = exact.get(name);
    return field != null ? field : folded.getOrDefault(names.key(name), -1);
  }
}
