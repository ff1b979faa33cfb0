package io.esqlfed.read.aggregate;

import io.esqlfed.bytes.Words;
import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.CodeCache;
import io.esqlfed.format.vector.DictionaryId;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;

/** Numbers strings. Of those that come from a dictionary, each entry is looked up only once. */
final class BytesIds extends KeyIds {
  /** The digest of a value this short is its bytes and, in the top byte, its length. */
  private static final int MAX_SHORT = Long.BYTES - 1;

  /** This holds the longer values, by id. */
  private final BytesVector known;

  private final CodeCache idsByCode = new CodeCache();

  BytesIds(BytesVector empty) {
    known = empty;
  }

  @Override
  void assign(Vector keys, int rows, int[] ids) {
    var values = (BytesVector) keys;
    DictionaryId dictionary = values.dictionary();
    if (dictionary != null) {
      assignByCode(values, idsByCode.of(dictionary), rows, ids);
      return;
    }
    for (int row = 0; row < rows; row++) {
      ids[row] = values.isNullAt(row) ? nullId() : idOf(values, row);
    }
  }

  @Override
  void clear() {
    super.clear();
    known.reset();
    idsByCode.clear();
  }

  private void assignByCode(BytesVector values, int[] byCode, int rows, int[] ids) {
    int[] codes = values.codes();
    if (!values.hasNull() && lookUp(codes, byCode, rows, ids)) {
      return;
    }
    for (int row = 0; row < rows; row++) {
      int id = values.isNullAt(row) ? nullId() : byCode[codes[row]];
      if (id == CodeCache.UNKNOWN) {
        id = idOf(values, row);
        byCode[codes[row]] = id;
      }
      ids[row] = id;
    }
  }

  /** Returns whether every code has been met before, which after the first batches is usual. */
  private static boolean lookUp(int[] codes, int[] byCode, int rows, int[] ids) {
    int signs = 0;
    for (int row = 0; row < rows; row++) {
      ids[row] = byCode[codes[row]];
      signs |= ids[row];
    }
    return signs >= 0;
  }

  private int idOf(BytesVector values, int row) {
    byte[] bytes = values.array(row);
    int start = values.start(row);
    int length = values.length(row);
    return length <= MAX_SHORT
        ? idOf(Words.readPart(bytes, start, length) | (long) length << (MAX_SHORT * Byte.SIZE))
        : idOfLong(bytes, start, start + length);
  }

  private int idOfLong(byte[] bytes, int start, int end) {
    long digest = digestOfLong(bytes, start, end);
    for (int slot = find(digest, firstSlot(digest));
        idAt(slot) != NONE;
        slot = find(digest, slot + 1)) {
      int id = idAt(slot);
      int from = known.start(id);
      if (Arrays.equals(bytes, start, end, known.array(id), from, from + known.length(id))) {
        return id;
      }
    }
    int id = add(digest);
    known.reserve(id + 1);
    known.copy(id, bytes, start, end - start);
    return id;
  }

  /** The result is negative, so it is never the digest of a short value. */
  private static long digestOfLong(byte[] bytes, int start, int end) {
    long digest = Words.read(bytes, end - Long.BYTES) + (end - start);
    for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
      digest = Long.rotateLeft(digest * SPREAD, 29) ^ Words.read(bytes, at);
    }
    return digest | Long.MIN_VALUE;
  }
}
