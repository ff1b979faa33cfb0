package io.esqlfed.format.parquet.convert;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds a VARIANT's metadata, the dictionary of its object keys, and decodes keys on demand. */
final class VariantKeys {
  private static final int VERSION = 1;

  private final VariantBytes bytes;
  private final int width;
  private final VariantBytes offsets;
  private final @Nullable String[] keys;

  /** Copies the bytes, so that later rows with the same metadata can reuse this dictionary. */
  VariantKeys(VariantBytes metadata) {
    int start = metadata.start();
    byte[] copy = Arrays.copyOfRange(metadata.array(), start, start + metadata.length());
    bytes = new VariantBytes(copy, 0, copy.length);
    int header = (int) bytes.unsigned(0, 1);
    if ((header & 0xF) != VERSION) {
      throw UndecodableVariant.unsupported(
          "of version " + (header & 0xF) + ", and only version " + VERSION + " is known");
    }
    width = (header >> 6) + 1;
    long count = bytes.unsigned(1, width);
    // Some writers leave out the only offset of an empty dictionary.
    offsets = bytes.slice(1L + width, count == 0 ? 0 : (count + 1) * width);
    keys = new String[(int) count];
  }

  boolean isOf(VariantBytes metadata) {
    return bytes.buffer().equals(metadata.buffer());
  }

  String key(long id) {
    if (id >= keys.length) {
      throw UndecodableVariant.damaged("with a key that its metadata lacks");
    }
    String key = keys[(int) id];
    if (key == null) {
      long start = offsets.unsigned(id * width, width);
      long end = offsets.unsigned((id + 1) * width, width);
      key = bytes.slice(start + offsets.start() + offsets.length(), end - start).text();
      keys[(int) id] = key;
    }
    return key;
  }
}
