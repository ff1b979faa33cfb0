package io.esqlfed.format.ndjson;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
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

  private static final int REPEATED = -2;

  /** Objects often leave out a few keys, so this many are tried before a lookup by name. */
  private static final int LOOKAHEAD = 4;

  private final @Nullable CellDecoder[] decoders;

  /** Holds each key as it is most often written, in quotes and with its colon. */
  private final ExpectedText[] keys;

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
    keys = new ExpectedText[members.size()];
    values = new long[members.size()];
    longestSource = members.stream().mapToInt(member -> member.source().length()).max().orElse(0);
    for (int i = 0; i < keys.length; i++) {
      String source = members.get(i).source();
      byte[] key = (TextNode.valueOf(source) + ":").getBytes(UTF_8);
      keys[i] = new ExpectedText(key, 0, key.length);
      exact.putIfAbsent(source, i);
      folded.putIfAbsent(names.key(source), i);
    }
  }

  @Override
  protected boolean decodeValue(byte[] bytes, long cell, Vector out, int index, int row) {
    if (JsonEntries.isObject(bytes, cell)) {
      decodeObject(bytes, Cell.start(cell), out, index, row);
      return !out.isNullAt(index);
    } else if (!Cell.isNull(cell)) {
      joined.clear();
      return badValue(bytes, cell, "an object", out, index, row);
    }
    Arrays.fill(values, Cell.ABSENT);
    return decodeFields(bytes, cell, true, out, index, row);
  }

  /** Decodes the object that opens there, and returns the index after it. */
  int decodeObject(byte[] bytes, int open, Vector out, int index, int row) {
    Arrays.fill(values, Cell.ABSENT);
    boolean isDistinct = true;
    entries.openAt(bytes, open);
    for (int field = 0; entries.advance(bytes); field++) {
      if (field < keys.length && entries.readEntryOf(keys[field], bytes)) {
        isDistinct &= put(field, entries.value());
      } else {
        int found = putUnexpected(bytes, field, row);
        isDistinct &= found != REPEATED;
        field = Math.max(found, -1);
      }
    }
    decodeFields(
        bytes, Cell.of(Cell.COMPOSITE, open, entries.position()), isDistinct, out, index, row);
    return entries.position();
  }

  /** Stores the current entry, and returns the field that it counts as, or {@link #REPEATED}. */
  private int putUnexpected(byte[] bytes, int expected, int row) {
    for (int field = expected + 1; field < Math.min(keys.length, expected + LOOKAHEAD); field++) {
      if (entries.readEntryOf(keys[field], bytes)) {
        return put(field, entries.value()) ? field : REPEATED;
      }
    }
    entries.readEntry(bytes);
    String name = Cell.text(bytes, entries.key());
    int field = find(name);
    return put(bytes, name, entries.value(), row) ? (field >= 0 ? field : expected - 1) : REPEATED;
  }

  private boolean decodeFields(
      byte[] bytes, long cell, boolean hasDistinctKeys, Vector out, int index, int row) {
    boolean isDistinct = hasDistinctKeys;
    for (int i = 0; i < joined.size(); i++) {
      isDistinct &= put(bytes, joined.get(i).name(), joined.get(i).value(), row);
    }
    joined.clear();
    if (!isDistinct) {
      Stream.of(decoders)
          .filter(StructDecoder.class::isInstance)
          .forEach(inner -> ((StructDecoder) inner).joined.clear());
      return badValue(bytes, cell, "an object with one value for each key", out, index, row);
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
