package io.esqlfed.format.parquet.footer;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.format.FileMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Parses footers and caches the long ones, which every split of a wide file needs again. The key is
 * the footer's own bytes, so an entry is never stale, and only serves a reader that could fetch it.
 */
final class ParsedFooters {
  /** A shorter footer parses in about a millisecond. */
  private static final int MIN_LENGTH = 64 << 10;

  /** A parsed footer takes about ten times its length in memory. */
  private static final long MAX_TOTAL_LENGTH = 8 << 20;

  /** The key hashes by checksum, because a buffer's own hash code reads a byte at a time. */
  private record FooterKey(int checksum, ByteBuffer bytes) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof FooterKey key && bytes.equals(key.bytes);
    }

    @Override
    public int hashCode() {
      return checksum;
    }
  }

  private static final Cache<FooterKey, FileMetaData> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(MAX_TOTAL_LENGTH)
          .<FooterKey, FileMetaData>weigher((key, parsed) -> key.bytes().remaining())
          .softValues()
          .build();

  private ParsedFooters() {}

  /** The result may be shared between threads, and must not be changed. */
  static FileMetaData of(Slice footer) throws IOException {
    if (footer.length() < MIN_LENGTH || footer.length() > MAX_TOTAL_LENGTH) {
      return parse(footer);
    }
    var crc = new CRC32();
    crc.update(footer.array(), footer.start(), footer.length());
    var key =
        new FooterKey(
            (int) crc.getValue(), ByteBuffer.wrap(footer.array(), footer.start(), footer.length()));
    FileMetaData parsed = CACHE.getIfPresent(key);
    if (parsed == null) {
      parsed = parse(footer);
      CACHE.put(key, parsed);
    }
    return parsed;
  }

  private static FileMetaData parse(Slice footer) throws IOException {
    var parsed = new FileMetaData();
    Thrift.read(footer, parsed);
    return parsed;
  }
}
