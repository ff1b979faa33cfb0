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

/** The pages of one leaf in one row group. */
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

  /** The number of its values, nulls and empty lists together. */
  public long entries() {
    return metadata.getNum_values();
  }

  /** The size of all its pages once decompressed, or 0 where the writer left it out. */
  public long uncompressedBytes() {
    return Math.max(metadata.getTotal_uncompressed_size(), 0);
  }

  /** Whether every value is known to be in the dictionary. */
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

  /** Whether a value may repeat the start of the one before, and so be larger than it is stored. */
  public boolean sharesPrefixes() {
    return metadata.getEncodings().contains(Encoding.DELTA_BYTE_ARRAY);
  }

  public static boolean usesDictionary(@Nullable Encoding encoding) {
    return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
  }

  /** Whether its statistics give a least value, in whatever order, and so show that it has one. */
  public boolean statesBounds() {
    var stated = metadata.getStatistics();
    return stated != null && (stated.isSetMin_value() || stated.isSetMin());
  }

  /** For a leaf that is not repeated. */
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

  /** A field that only newer Parquet libraries have, so it is looked up by name. */
  private static Optional<Boolean> flag(org.apache.parquet.format.Statistics stated, String name) {
    return Optional.ofNullable(org.apache.parquet.format.Statistics._Fields.findByName(name))
        .filter(stated::isSet)
        .map(field -> (Boolean) stated.getFieldValue(field));
  }

  boolean ordersByType() {
    return ordersByType;
  }

  /** Where the places of its pages are listed. */
  public Optional<ByteRange> offsetIndex() {
    return located(chunk.getOffset_index_offset(), chunk.getOffset_index_length());
  }

  /** Where the statistics of its pages are. */
  public Optional<ByteRange> columnIndex() {
    return located(chunk.getColumn_index_offset(), chunk.getColumn_index_length());
  }

  /** Where its bloom filter starts, or 0. */
  long bloomFilterOffset() {
    return metadata.getBloom_filter_offset();
  }

  private static Optional<ByteRange> located(long offset, int length) {
    return offset > 0 && length > 0
        ? Optional.of(new ByteRange(offset, offset + length))
        : Optional.empty();
  }
}
