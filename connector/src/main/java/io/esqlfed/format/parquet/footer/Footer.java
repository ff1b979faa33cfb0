package io.esqlfed.format.parquet.footer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.esqlfed.dataset.Limits;
import io.esqlfed.dataset.RebaseModes;
import io.esqlfed.storage.ByteRange;
import io.esqlfed.storage.FileBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;

/** Holds one file's footer, validated enough that no row can go missing without an error. */
public final class Footer {
  /** The trailer holds the footer's length and the magic bytes. */
  private static final int TRAILER = 8;

  private static final int MAGIC_LENGTH = 4;

  private final Fetcher fetcher;
  private final FileMetaData metadata;
  private final List<RowGroup> rowGroups = new ArrayList<>();
  private final Writer writer;
  private long rows;

  private Footer(FileMetaData metadata, Fetcher fetcher, RebaseModes modes) throws IOException {
    this.fetcher = fetcher;
    this.metadata = metadata;
    writer = Writer.of(metadata, modes);
    for (var group : metadata.getRow_groups()) {
      if (group.getNum_rows() != 0) {
        rowGroups.add(new RowGroup(this, group, rows));
        rows += group.getNum_rows();
      }
    }
    // Some writers leave the total at 0.
    if (metadata.getNum_rows() != rows && metadata.getNum_rows() != 0) {
      throw new IOException(
          "it claims " + metadata.getNum_rows() + " rows, and its row groups hold " + rows);
    }
  }

  public static Footer read(FileBytes file, RebaseModes modes) throws IOException {
    var fetcher = new Fetcher(file);
    long length = file.length();
    if (length < MAGIC_LENGTH + TRAILER) {
      throw new IOException("it is only " + length + " bytes long");
    }
    Slice trailer = fetcher.read(new ByteRange(length - TRAILER, length));
    String magic =
        new String(trailer.array(), trailer.end() - MAGIC_LENGTH, MAGIC_LENGTH, US_ASCII);
    if (magic.equals("PARE")) {
      throw new UnsupportedFeature("it is encrypted");
    } else if (!magic.equals("PAR1")) {
      throw new IOException("it does not end with a Parquet footer, so it may be cut short");
    }
    int size =
        ByteBuffer.wrap(trailer.array()).order(ByteOrder.LITTLE_ENDIAN).getInt(trailer.start());
    Slice bytes = fetcher.read(new ByteRange(length - TRAILER - size, length - TRAILER));
    return new Footer(ParsedFooters.of(bytes), fetcher, modes);
  }

  public Fetcher fetcher() {
    return fetcher;
  }

  /** Files with an equal stored schema and an equal {@link #writer} are read in the same way. */
  public List<SchemaElement> storedSchema() {
    return metadata.getSchema();
  }

  /** Returns a value of the footer's key-value metadata. */
  public Optional<String> property(String key) {
    return Stream.ofNullable(metadata.getKey_value_metadata())
        .flatMap(List::stream)
        .filter(entry -> key.equals(entry.getKey()))
        .findFirst()
        .map(KeyValue::getValue);
  }

  public Writer writer() {
    return writer;
  }

  public long rows() {
    return rows;
  }

  /** Returns the row groups, without the empty ones. */
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  /** Returns the row groups whose midpoint lies in the split. */
  public List<RowGroup> rowGroups(ByteRange split) {
    return rowGroups.stream()
        .filter(group -> split.start() <= group.midpoint() && group.midpoint() < split.end())
        .toList();
  }

  public List<ParquetField> fields(Limits limits) throws IOException {
    return SchemaTree.fields(metadata.getSchema(), writer, limits.maxNestingDepth());
  }

  /** Returns whether the file's minimum and maximum for a leaf follow the order of its type. */
  boolean ordersByType(ParquetField.Leaf leaf) {
    LeafType type = leaf.stored();
    if (!type.hasOrder() || (writer.missortsDecimals() && type.isDecimalInBytes())) {
      return false;
    } else if (!metadata.isSetColumn_orders()) {
      return type.sortsSigned();
    }
    return leaf.index() < metadata.getColumn_ordersSize()
        && metadata.getColumn_orders().get(leaf.index()).isSetTYPE_ORDER();
  }
}
