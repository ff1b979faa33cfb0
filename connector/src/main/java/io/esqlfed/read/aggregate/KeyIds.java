package io.esqlfed.read.aggregate;

import io.esqlfed.format.vector.BytesVector;
import io.esqlfed.format.vector.Vector;
import java.util.Arrays;
import org.apache.spark.sql.types.DataType;

/**
 * Numbers the distinct values of a column, null included, from 0 in order of appearance. It is an
 * open hash table over a 64-bit digest of each value.
 */
abstract class KeyIds {
  static final int NONE = -1;

  /** This is 2^64 over the golden ratio, whose multiples spread well in their high bits. */
  static final long SPREAD = 0x9e3779b97f4a7c15L;

  /** A few keys rarely collide in this many slots, which still fit the L1 cache. */
  private static final int FIRST_SLOTS = 1024;

  private int[] slots = emptySlots(FIRST_SLOTS);
  private long[] digests = new long[FIRST_SLOTS / 2];
  private int size;
  private int nullId = NONE;

  static KeyIds of(DataType type, long maxGroups) {
    return Vector.of(type) instanceof BytesVector bytes
        ? new BytesIds(bytes)
        : new LongIds(maxGroups);
  }

  /** Sets the id of each of the first rows. */
  abstract void assign(Vector keys, int rows, int[] ids);

  void clear() {
    size = 0;
    nullId = NONE;
    Arrays.fill(slots, NONE);
  }

  final int size() {
    return size;
  }

  final int nullId() {
    if (nullId == NONE) {
      nullId = newId();
    }
    return nullId;
  }

  /** Returns an id for a value that the caller remembers, and never looks up here. */
  final int newId() {
    return size++;
  }

  /** Returns the id of a value that no other value shares its digest with. */
  final int idOf(long digest) {
    int id = idAt(find(digest, firstSlot(digest)));
    return id == NONE ? add(digest) : id;
  }

  final int firstSlot(long digest) {
    // The top bits of the product keep consecutive numbers, which are common keys, from colliding.
    long spread = (digest ^ (digest >>> Integer.SIZE)) * SPREAD;
    return (int) (spread >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  /** Returns the first slot, from the given one on, that is empty or holds that digest. */
  final int find(long digest, int from) {
    int slot = from;
    while (idAt(slot) != NONE && digests[idAt(slot)] != digest) {
      slot++;
    }
    return slot;
  }

  final int idAt(int slot) {
    return slots[slot & (slots.length - 1)];
  }

  /** Returns a new id. The table is never more than half full. */
  final int add(long digest) {
    while (size >= digests.length) {
      int[] old = slots;
      slots = emptySlots(2 * old.length);
      digests = Arrays.copyOf(digests, old.length);
      for (int id : old) {
        if (id != NONE) {
          place(id);
        }
      }
    }
    digests[size] = digest;
    place(size);
    return size++;
  }

  private void place(int id) {
    int slot = firstSlot(digests[id]);
    while (idAt(slot) != NONE) {
      slot++;
    }
    slots[slot & (slots.length - 1)] = id;
  }

  static int[] emptySlots(int count) {
    int[] slots = new int[count];
    Arrays.fill(slots, NONE);
    return slots;
  }
}
