package io.esqlfed.format.ndjson;

import io.esqlfed.ColumnPath;
import io.esqlfed.format.text.CellBatch;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a key as it is written at one path in the records, and the keys seen under it. Its text is
 * everything between two values: the brace or comma, the key, the colon and any white space.
 *
 * <p>Records mostly repeat their key order, so each key remembers the last two that followed it.
 */
final class JsonKey extends ExpectedText {
  /** This holds the keys down to this one, and is empty at the root. */
  final ColumnPath path;

  final JsonField field;

  /**
   * This is set if the key is in a struct without being inside its object, as a dotted key can be.
   */
  boolean skipsParent;

  @Nullable JsonKey next;
  @Nullable JsonKey otherNext;
  private long otherSeenIn;

  /** This placeholder precedes the first key under this one, to remember which that was. */
  private @Nullable JsonKey opening;

  private @Nullable JsonKey[] children = new JsonKey[0];
  private int childCount;

  JsonKey(byte[] bytes, int start, int end, ColumnPath path, JsonField field) {
    super(bytes, start, end);
    this.path = path;
    this.field = field;
  }

  static JsonKey root() {
    ColumnPath empty = ColumnPath.of();
    var field = new JsonField(empty, CellBatch.DISCARD, false, JsonField.ObjectUse.ENTERED);
    return new JsonKey(new byte[0], 0, 0, empty, field);
  }

  JsonKey opening() {
    if (opening == null) {
      opening = root();
    }
    return opening;
  }

  /** Records that a key other than the predicted one followed this key in that record. */
  void wasFollowedBy(JsonKey key, long record) {
    if (key.skipsParent) {
      // The scanner's fast path takes the first prediction, and would not note the parent.
      otherNext = key;
      return;
    }
    // One record that omits a key should not change the prediction for the next.
    if (next == null || (key == otherNext && record - otherSeenIn <= 1)) {
      otherNext = next;
      next = key;
    } else if (key != next) {
      otherNext = key;
    }
    otherSeenIn = record;
  }

  /** Returns the key under this one that is written in that range, or null if it is new. */
  @Nullable JsonKey child(byte[] bytes, int start, int end) {
    int mask = children.length - 1;
    for (int slot = hash(bytes, start, end); childCount > 0; slot++) {
      JsonKey child = children[slot & mask];
      if (child == null || child.isExactly(bytes, start, end)) {
        return child;
      }
    }
    return null;
  }

  void addChild(JsonKey child) {
    if (2 * (childCount + 1) > children.length) {
      @Nullable JsonKey[] known = children;
      children = new JsonKey[Math.max(8, 2 * known.length)];
      Arrays.stream(known).filter(Objects::nonNull).forEach(this::insert);
    }
    insert(child);
    childCount++;
  }

  private void insert(JsonKey child) {
    int slot = child.hash();
    while (children[slot & (children.length - 1)] != null) {
      slot++;
    }
    children[slot & (children.length - 1)] = child;
  }
}
