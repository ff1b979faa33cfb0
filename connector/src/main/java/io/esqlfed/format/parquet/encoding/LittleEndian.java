package io.esqlfed.format.parquet.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads numbers at any offset of an array, in Parquet's byte order. */
public final class LittleEndian {
  /** Packed bits are loaded eight bytes at a time, so their array must have this many to spare. */
  public static final int PADDING = 16;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static int intAt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static long longAt(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  /** Returns at least 57 bits, starting at the given bit. */
  static long bitsAt(byte[] bytes, long bit) {
    return longAt(bytes, (int) (bit >>> 3)) >>> (bit & 7);
  }
}
