package io.esqlfed.format.parquet.footer;

import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;

public final class BloomFilters {
  /** This covers the header, and the whole filter for a few thousand values. */
  private static final int FIRST_READ = 8 << 10;

  private static final int BLOCK_BYTES = 32;

  private BloomFilters() {}

  /** Reads a chunk's bloom filter, or returns nothing if it has none of a known kind. */
  public static Optional<BloomFilter> read(Chunk chunk, Fetcher fetcher) throws IOException {
    long start = chunk.bloomFilterOffset();
    if (start <= 0) {
      return Optional.empty();
    }
    Slice head =
        fetcher.read(new ByteRange(start, Math.min(start + FIRST_READ, fetcher.file().length())));
    var header = new BloomFilterHeader();
    int headerLength = Thrift.read(head, header);
    int size = header.getNumBytes();
    if (!header.getAlgorithm().isSetBLOCK()
        || !header.getHash().isSetXXHASH()
        || !header.getCompression().isSetUNCOMPRESSED()
        || size < BlockSplitBloomFilter.LOWER_BOUND_BYTES
        || size > BlockSplitBloomFilter.UPPER_BOUND_BYTES
        || size % BLOCK_BYTES != 0) {
      return Optional.empty();
    }
    Slice bits =
        headerLength + size <= head.length()
            ? head.from(headerLength).first(size)
            : fetcher.read(new ByteRange(start + headerLength, start + headerLength + size));
    return Optional.of(
        new BlockSplitBloomFilter(Arrays.copyOfRange(bits.array(), bits.start(), bits.end())));
  }
}
