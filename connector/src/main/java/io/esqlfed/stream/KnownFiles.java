package io.esqlfed.stream;

import io.esqlfed.storage.StoredFile;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Remembers the version of each file that a stream has logged, as hashes in a table with open
 * addressing. That takes 32 to 64 bytes a file, whatever its path. Any number of threads may look
 * files up while none adds one.
 */
final class KnownFiles {
  enum FileState {
    NEW,
    UNCHANGED,
    CHANGED
  }

  /** A slot holds 128 bits of the path's hash, and then the version's. */
  private static final int SLOT = 3;

  /** Every version has this bit, so that a slot whose version is 0 is empty. */
  private static final long USED = 1;

  /**
   * This bit marks a version that was passed over. Alone with {@link #USED}, it matches no version.
   */
  private static final long UNDELIVERED = 2;

  private long[] slots = new long[SLOT << 10];
  private int size;

  void add(LogEntry entry) {
    for (StoredFile file : entry.files()) {
      put(file, versionOf(file) | (entry.number() == 0 ? UNDELIVERED : 0));
    }
    for (LogEntry.Amendment amendment : entry.amendments()) {
      // After a rewind, a later entry may have another version already.
      if (stateOf(amendment.logged()) == FileState.UNCHANGED) {
        put(
            amendment.logged(),
            amendment.read() == null ? USED | UNDELIVERED : versionOf(amendment.read()));
      }
    }
  }

  /** A file that was passed over has never been delivered, so another version of it is new. */
  FileState stateOf(StoredFile file) {
    ByteBuffer path = hashOfPath(file);
    long known = slots[find(path.getLong(), path.getLong()) + 2];
    if (known != 0 && (known & ~UNDELIVERED) == versionOf(file)) {
      return FileState.UNCHANGED;
    }
    return known == 0 || (known & UNDELIVERED) != 0 ? FileState.NEW : FileState.CHANGED;
  }

  static boolean isSameVersion(StoredFile one, StoredFile other) {
    return versionOf(one) == versionOf(other);
  }

  /** A store's ETag follows the content, so the same bytes uploaded again are no change. */
  private static long versionOf(StoredFile file) {
    long time = file.isRemote() && file.etag() != null ? 0 : file.modifiedNanos();
    return (hash(file.length() + " " + time + " " + StringUtils.strip(file.etag(), "\"")).getLong()
            & ~UNDELIVERED)
        | USED;
  }

  private static ByteBuffer hashOfPath(StoredFile file) {
    return hash(file.identity());
  }

  private static ByteBuffer hash(String text) {
    return ByteBuffer.wrap(DigestUtils.sha256(text));
  }

  private void put(StoredFile file, long version) {
    if (4L * (size + 1) > 3L * (slots.length / SLOT)) {
      grow();
    }
    ByteBuffer path = hashOfPath(file);
    put(path.getLong(), path.getLong(), version);
  }

  private void put(long high, long low, long version) {
    int at = find(high, low);
    size += slots[at + 2] == 0 ? 1 : 0;
    slots[at] = high;
    slots[at + 1] = low;
    slots[at + 2] = version;
  }

  /** Returns the index of the path's slot, or of the empty one that it would take. */
  private int find(long high, long low) {
    int at = Math.floorMod(high, slots.length / SLOT) * SLOT;
    while (slots[at + 2] != 0 && (slots[at] != high || slots[at + 1] != low)) {
      at = (at + SLOT) % slots.length;
    }
    return at;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    size = 0;
    for (int at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] != 0) {
        put(old[at], old[at + 1], old[at + 2]);
      }
    }
  }
}
