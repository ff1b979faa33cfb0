package io.esqlfed.format.parquet.footer;

import io.esqlfed.storage.ByteRange;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Describes a column chunk, which holds the pages of one leaf in one row group. */
public final class Chunk {
  private final ColumnChunk chunk;
  private final ColumnMetaData metadata;
  private final ParquetField.Leaf leaf;
  private final long rows;
  private final boolean ordersByType;

  Chunk(ColumnChunk chunk, ParquetField.Leaf leaf, long rows, boolean ordersByType)
      throws IOException {
    if (chunk.isSetCrypto_metadata()) {
      throw new UnsupportedFeature("its column " + leaf.name() + " is encrypted");
    }
    this.chunk = chunk;
    this.leaf = leaf;
    this.rows = rows;
    this.ordersByType = ordersByType;
    metadata = chunk.getMeta_data();
    if (metadata == null
        || metadata.getType() != leaf.stored().physical()
        || (leaf.repetition() == 0 && metadata.getNum_values() != rows)) {
      throw new IOException("a chunk of " + leaf.name() + " does not agree with the schema");
    }
  }

  static ByteRange rangeOf(ColumnMetaData metadata) {
    long dictionary = metadata.getDictionary_page_offset();
    long data = metadata.getData_page_offset();
    long start = dictionary > 0 && dictionary < data ? dictionary : data;
    return new ByteRange(start, start + metadata.getTotal_compressed_size());
  }

  public ParquetField.Leaf leaf() {
    return leaf;
  }

  public ByteRange range() {
    return rangeOf(metadata);
  }

  public CompressionCodec codec() {
    return metadata.getCodec();
  }

  public long rows() {
    return rows;
  }

  /** Returns the total number of values, nulls and empty lists. */
  public long entries() {
    return metadata.getNum_values();
  }

  /** Returns the decompressed size of all pages, or 0 if the writer left it out. */
  public long uncompressedBytes() {
    return Math.max(metadata.getTotal_uncompressed_size(), 0);
  }

  /** Returns whether every value is known to be in the dictionary. */
  public boolean isAllInDictionary() {
    if (metadata.isSetEncoding_stats() && !metadata.getEncoding_stats().isEmpty()) {
      return metadata.getEncoding_stats().stream()
          .allMatch(
              pages ->
                  pages.getPage_type() == PageType.DICTIONARY_PAGE
                      || usesDictionary(pages.getEncoding()));
    }
    List<Encoding> encodings = metadata.getEncodings();
    return encodings.stream().anyMatch(Chunk::usesDictionary)
        && encodings.stream()
            .allMatch(
                used ->
                    usesDictionary(used) || used == Encoding.RLE || used == Encoding.BIT_PACKED);
  }

  /** Returns whether values share prefixes, and so may be larger than they are stored. */
  public boolean sharesPrefixes() {
    return metadata.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY);
  }

  public static boolean usesDictionary(@Nullable Encoding encoding) {
    return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
  }

  /** Returns whether the statistics state a minimum, in any order, which proves a value exists. */
  public boolean statesBounds() {
    var stated = metadata.getStatistics();
    return stated != null && (stated.isSetMin_value() || stated.isSetMin());
  }

  /** The leaf must not be repeated. */
  public Statistics statistics() {
    var stated = metadata.getStatistics();
    boolean hasNulls = stated != null && stated.isSetNull_count();
    var known =
        Statistics.withoutBounds(
            leaf, rows, hasNulls ? stated.getNull_count() : Statistics.UNKNOWN);
    LeafType type = leaf.stored();
    if (stated == null || !ordersByType) {
      return known;
    } else if (stated.isSetMin_value() && stated.isSetMax_value()) {
      boolean mayBeShortened =
          type.meaning() != LeafType.Meaning.DECIMAL
              && (type.physical() == Type.BYTE_ARRAY
                  || type.physical() == Type.FIXED_LEN_BYTE_ARRAY);
      boolean exact =
          flag(stated, "is_min_value_exact").orElse(!mayBeShortened)
              && flag(stated, "is_max_value_exact").orElse(!mayBeShortened);
      return known.withBounds(type, stated.min_value, stated.max_value, exact);
    } else if (stated.isSetMin() && stated.isSetMax() && type.sortsSigned()) {
      // The older pair of fields is in signed order whatever the type.
      return known.withBounds(type, stated.min, stated.max, true);
    }
    return known;
  }

  /** Reads a flag by name, because only newer Parquet libraries have it. */
  private static Optional<Boolean> flag(org.apache.parquet.format.Statistics stated, String name) {
    return Optional.ofNullable(org.apache.parquet.format.Statistics._Fields.findByName(name))
        .filter(stated::isSet)
        .map(field -> (Boolean) stated.getFieldValue(field));
  }

  boolean ordersByType() {
    return ordersByType;
  }

  /** Returns the range of the index that lists the positions of the pages. */
  public Optional<ByteRange> offsetIndex() {
    return optionalRange(chunk.getOffset_index_offset(), chunk.getOffset_index_length());
  }

  /** Returns the range of the index that holds the statistics of the pages. */
  public Optional<ByteRange> columnIndex() {
    return optionalRange(chunk.getColumn_index_offset(), chunk.getColumn_index_length());
  }

  /** Returns the offset of the bloom filter, or 0 if there is none. */
  long bloomFilterOffset() {
    return metadata.getBloom_filter_offset();
  }

  private static Optional<ByteRange> optionalRange(long offset, int length) {
    return offset > 0 && length > 0
        ? Optional.of(new ByteRange(offset, offset + length))
        : Optional.empty();
  }
}
