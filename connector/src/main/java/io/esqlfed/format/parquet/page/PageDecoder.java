package io.esqlfed.format.parquet.page;

import static java.util.Objects.requireNonNull;

import io.esqlfed.format.parquet.encoding.Dictionary;
import io.esqlfed.format.parquet.encoding.HybridDecoder;
import io.esqlfed.format.parquet.encoding.Target;
import io.esqlfed.format.parquet.encoding.ValueDecoder;
import io.esqlfed.format.parquet.encoding.ValueDecoders;
import io.esqlfed.format.parquet.footer.ParquetField;
import io.esqlfed.format.parquet.footer.Slice;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Opens the version 1 and version 2 pages of one leaf into levels and values. */
final class PageDecoder {
  final HybridDecoder repetitions = new HybridDecoder();
  final HybridDecoder definitions = new HybridDecoder();
  final Dictionary dictionary;

  private final ParquetField.Leaf leaf;
  private final Decompressor decompressor;
  private final Target target;
  private final ValueDecoders decoders;
  private final PageBuffer dictionaryBuffer = new PageBuffer();
  private final PageBuffer dataBuffer = new PageBuffer();
  private @Nullable ValueDecoder values;
  private int size;
  private int levels;

  // These are measured for a page only when they are asked for, and are -1 until then.
  private int rows;
  private long longestCopy;

  PageDecoder(ParquetField.Leaf leaf, Workspace workspace) {
    this.leaf = leaf;
    decompressor = workspace.decompressor;
    target = workspace.target;
    dictionary = new Dictionary(leaf.stored());
    decoders = new ValueDecoders(leaf.stored(), dictionary);
  }

  ValueDecoder values() {
    return requireNonNull(values);
  }

  /** Returns the decompressed size of the open page. */
  int size() {
    return size;
  }

  long longestCopy() throws IOException {
    if (longestCopy < 0) {
      longestCopy = values().longestCopy(levels);
    }
    return longestCopy;
  }

  /** Estimates how many bytes the values of the open page take when copied to a vector. */
  long decodedSize() throws IOException {
    return size + levels * (Long.BYTES + Math.min(longestCopy(), size));
  }

  /** Returns how many rows start in the open page. */
  int rows() throws IOException {
    if (rows < 0) {
      rows = leaf.repetition() == 0 ? levels : repetitions.fromStart().skipCountingZeros(levels);
    }
    return rows;
  }

  /** Starts a chunk by reading its dictionary, if any. This overwrites the shared target. */
  void start(ChunkPages pages) throws IOException {
    dictionary.clear();
    if (!pages.mayStartWithDictionary() || pages.peek().getType() != PageType.DICTIONARY_PAGE) {
      return;
    }
    PageHeader header = pages.peek();
    var page = header.getDictionary_page_header();
    if (page == null
        || (page.getEncoding() != Encoding.PLAIN
            && page.getEncoding() != Encoding.PLAIN_DICTIONARY)) {
      throw damaged();
    }
    Slice data = dictionaryBuffer.ofSize(header.getUncompressed_page_size());
    decompressor.decompress(pages.chunk().codec(), pages.take(), data);
    dictionary.load(data, page.getNum_values(), target);
  }

  /** Returns how many levels the next page has, without opening it. */
  int countNext(ChunkPages pages) throws IOException {
    PageHeader header = pages.peek();
    int count = -1;
    if (header.getType() == PageType.INDEX_PAGE) {
      count = 0;
    } else if (header.getType() == PageType.DATA_PAGE && header.isSetData_page_header()) {
      count = header.getData_page_header().getNum_values();
    } else if (header.getType() == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2()) {
      count = header.getData_page_header_v2().getNum_values();
    }
    if (count < 0 || count > pages.chunk().entries()) {
      throw damaged();
    }
    return count;
  }

  /** Opens the next page, for which {@link #countNext} has returned more than 0. */
  void openNext(ChunkPages pages) throws IOException {
    PageHeader header = pages.peek();
    CompressionCodec codec = pages.chunk().codec();
    levels = countNext(pages);
    rows = -1;
    longestCopy = -1;
    size = header.getUncompressed_page_size();
    Slice data = dataBuffer.ofSize(size);
    if (header.getType() == PageType.DATA_PAGE) {
      decompressor.decompress(codec, pages.take(), data);
      open(header.getData_page_header(), data);
    } else {
      open(header.getData_page_header_v2(), codec, pages.take(), data);
    }
  }

  private void open(DataPageHeader page, Slice data) throws IOException {
    int count = page.getNum_values();
    Slice rest =
        openLevels(
            repetitions, leaf.repetition(), page.getRepetition_level_encoding(), count, data);
    rest =
        openLevels(definitions, leaf.definedAt(), page.getDefinition_level_encoding(), count, rest);
    values = decoders.of(page.getEncoding(), rest);
  }

  private Slice openLevels(HybridDecoder levels, int max, Encoding encoding, int count, Slice data)
      throws IOException {
    if (max == 0) {
      return data;
    } else if (encoding == Encoding.RLE) {
      return levels.resetWithLength(data, widthOf(max));
    } else if (encoding == Encoding.BIT_PACKED) {
      return levels.resetHighBitFirst(data, widthOf(max), count);
    }
    throw damaged();
  }

  /** In version 2 the levels come first, and are never compressed. */
  private void open(DataPageHeaderV2 page, CompressionCodec codec, Slice stored, Slice data)
      throws IOException {
    int repetitionBytes = page.getRepetition_levels_byte_length();
    int definitionBytes = page.getDefinition_levels_byte_length();
    if (repetitionBytes < 0
        || definitionBytes < 0
        || (long) repetitionBytes + definitionBytes > Math.min(stored.length(), data.length())) {
      throw damaged();
    }
    int levelBytes = repetitionBytes + definitionBytes;
    System.arraycopy(stored.array(), stored.start(), data.array(), data.start(), levelBytes);
    decompressor.decompress(
        page.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED,
        stored.from(levelBytes),
        data.from(levelBytes));
    repetitions.reset(data.first(repetitionBytes), widthOf(leaf.repetition()));
    definitions.reset(data.first(levelBytes).from(repetitionBytes), widthOf(leaf.definedAt()));
    values = decoders.of(page.getEncoding(), data.from(levelBytes));
  }

  private static int widthOf(int maxLevel) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
  }

  private IOException damaged() {
    return new IOException("a page of " + leaf.name() + " has an impossible header");
  }
}
