package io.esqlfed.format.parquet.table;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.filter.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.XxHash;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Makes and tests Parquet's split block Bloom filters. A filter for very many values is several in
 * a row, each of {@link #PIECE_BYTES} but the last.
 */
public final class SplitBlockFilters {
  /** One absent value in about 750 passes such a filter. */
  private static final int BYTES_PER_VALUE = 2;

  public static final int PIECE_VALUES = 1 << 20;
  private static final int PIECE_BYTES = PIECE_VALUES * BYTES_PER_VALUE;
  private static final int BLOCK_BYTES = 32;
  private static final XxHash XXH64 = new XxHash();

  private SplitBlockFilters() {}

  /** Hashes a value in the form of {@link Values}. Values that Spark takes as equal hash alike. */
  public static long hash(Object value) {
    if (value instanceof UTF8String text) {
      return XXH64.hashBytes(text.getBytes());
    } else if (value instanceof BigDecimal decimal) {
      return XXH64.hashBytes(decimal.toPlainString().getBytes(US_ASCII));
    }
    long bits =
        value instanceof Double real
            ? Double.doubleToLongBits(Values.withoutNegativeZero(real))
            : (Long) value;
    return XXH64.hashBytes(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array());
  }

  /**
   * Returns a piece that is sized for {@code room} values, and holds the first {@code count}
   * hashes.
   */
  public static byte[] piece(long[] hashes, int count, int room) {
    byte[] bits =
        new byte[Math.max(1, -Math.floorDiv(-room * BYTES_PER_VALUE, BLOCK_BYTES)) * BLOCK_BYTES];
    var filter = new BlockSplitBloomFilter(bits);
    for (int i = 0; i < count; i++) {
      filter.insertHash(hashes[i]);
    }
    return bits;
  }

  public static boolean mayHoldAny(byte[] filter, List<Long> hashes) {
    for (int start = 0; start < filter.length; start += PIECE_BYTES) {
      var piece =
          new BlockSplitBloomFilter(
              filter.length <= PIECE_BYTES
                  ? filter
                  : Arrays.copyOfRange(
                      filter, start, Math.min(filter.length, start + PIECE_BYTES)));
      for (long hash : hashes) {
        if (piece.findHash(hash)) {
          return true;
        }
      }
    }
    return false;
  }
}
