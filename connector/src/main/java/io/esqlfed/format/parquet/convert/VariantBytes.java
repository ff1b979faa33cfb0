package io.esqlfed.format.parquet.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.esqlfed.format.vector.BytesVector;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Wraps the bytes of a VARIANT or of a part of one, and checks the bounds of every read. */
@SuppressWarnings("ArrayRecordComponent") // It is a view, which is never compared.
record VariantBytes(byte[] array, int start, int length) {
  static VariantBytes of(BytesVector values, int row) {
    return new VariantBytes(values.array(row), values.start(row), values.length(row));
  }

  VariantBytes slice(long offset, long count) {
    require(offset, count);
    return new VariantBytes(array, start + (int) offset, (int) count);
  }

  /** Reads a little-endian integer of up to eight bytes. */
  long signed(long offset, int width) {
    require(offset, width);
    int first = start + (int) offset;
    long value = array[first + width - 1];
    for (int i = width - 2; i >= 0; i--) {
      value = (value << Byte.SIZE) | (array[first + i] & 0xFF);
    }
    return value;
  }

  /** Reads a little-endian integer of up to four bytes. */
  long unsigned(long offset, int width) {
    return signed(offset, width) & ((1L << (width * Byte.SIZE)) - 1);
  }

  ByteBuffer buffer() {
    return ByteBuffer.wrap(array, start, length);
  }

  String text() {
    String text = new String(array, start, length, UTF_8);
    // The String constructor writes this character for bad bytes, but valid text may have it too.
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    try {
      return UTF_8.newDecoder().decode(buffer()).toString();
    } catch (CharacterCodingException e) {
      throw UndecodableVariant.damaged("with text that is not UTF-8");
    }
  }

  private void require(long offset, long count) {
    if (count < 0 || offset + count > length) {
      throw UndecodableVariant.damaged("with a length or an offset that lies outside its bytes");
    }
  }
}
