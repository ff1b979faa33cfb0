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
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/** The footer of one file, checked so far that no row can go missing without an error. */
public final class Footer {
  /** The footer's length and the magic word. */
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

  /** Reads the rest of its file. */
  public Fetcher fetcher() {
    return fetcher;
  }

  /** The schema as it is stored. Files for which this and {@link #writer} are equal read alike. */
  public List<SchemaElement> storedSchema() {
    return metadata.getSchema();
  }

  public Writer writer() {
    return writer;
  }

  public long rows() {
    return rows;
  }

  /** The row groups that have rows. */
  public List<RowGroup> rowGroups() {
    return rowGroups;
  }

  /** Those of the row groups whose midpoint lies in the split. */
  public List<RowGroup> rowGroups(ByteRange split) {
    return rowGroups.stream()
        .filter(group -> split.start() <= group.midpoint() && group.midpoint() < split.end())
        .toList();
  }

  /** The fields of the top level. */
  public List<ParquetField> fields(Limits limits) throws IOException {
    return SchemaTree.fields(metadata.getSchema(), writer, limits.maxNestingDepth());
  }

  /** Whether the minimum and maximum that the file gives for a leaf are in its type's order. */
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
