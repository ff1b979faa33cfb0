package io.esqlfed.format.parquet;

import io.esqlfed.format.parquet.table.FileInMemory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Makes Parquet files with parquet-hadoop's own writer. */
public final class ParquetBuilder {
  private static final List<CompressionCodecName> CODECS =
      List.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4,
          CompressionCodecName.LZ4_RAW);

  private final MessageType schema;
  private final List<Group> rows = new ArrayList<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ExampleParquetWriter.Builder writer;

  /** Takes the fields of a message type, such as {@code optional int32 n;}. */
  public ParquetBuilder(String fields) {
    schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    writer =
        ExampleParquetWriter.builder(new FileInMemory(out))
            .withConf(new Configuration(false))
            .withType(schema);
  }

  /** Builds a file of one field and those stored values. */
  static byte[] column(String field, Object... values) {
    var builder = new ParquetBuilder(field + (field.endsWith("}") ? "" : ";"));
    for (Object value : values) {
      builder.row(value);
    }
    return builder.build();
  }

  /**
   * Adds a row with a stored value for each field. A group is a list with a value for each of its
   * fields, and a repeated field is a list of its occurrences.
   */
  public ParquetBuilder row(Object... values) {
    var row = new SimpleGroup(schema);
    fill(row, Arrays.asList(values));
    rows.add(row);
    return this;
  }

  public ParquetBuilder with(Consumer<ExampleParquetWriter.Builder> options) {
    options.accept(writer);
    return this;
  }

  /** Sets the number of rows after which a page ends, and after which a row group ends. */
  public ParquetBuilder withRowLimits(int pageRows, int groupRows) {
    writer
        .withPageRowCountLimit(pageRows)
        .withRowGroupSize(groupRows == Integer.MAX_VALUE ? 1L << 30 : 1L);
    int check = groupRows == Integer.MAX_VALUE ? pageRows : groupRows;
    writer.withMinRowCountForPageSizeCheck(check).withMaxRowCountForPageSizeCheck(check);
    return this;
  }

  /** Picks a random codec, page version, encoding and sizes. */
  public ParquetBuilder withAnyLayout(Random random) {
    writer
        .withCompressionCodec(CODECS.get(random.nextInt(CODECS.size())))
        .withWriterVersion(
            random.nextBoolean() ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
        .withDictionaryEncoding(random.nextBoolean())
        .withByteStreamSplitEncoding(random.nextBoolean())
        .withDictionaryPageSize(random.nextBoolean() ? 256 : 1 << 16)
        .withPageSize(1 << 16)
        .withPageRowCountLimit(10 + random.nextInt(random.nextBoolean() ? 100 : 3000))
        .withMinRowCountForPageSizeCheck(10)
        .withMaxRowCountForPageSizeCheck(50)
        .withRowGroupSize(random.nextBoolean() ? 1L << 30 : 2000L + random.nextInt(30_000))
        .withStatisticsTruncateLength(random.nextBoolean() ? 2 : 100)
        .withColumnIndexTruncateLength(random.nextBoolean() ? 2 : 100);
    return random.nextBoolean() ? withBloomFilters() : this;
  }

  ParquetBuilder withBloomFilters() {
    schema.getPaths().forEach(path -> writer.withBloomFilterNDV(String.join(".", path), 200));
    return this;
  }

  public byte[] build() {
    try (var file = writer.build()) {
      for (Group row : rows) {
        file.write(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Returns the file with another footer, as some other writer might have left it. */
  static byte[] withFooter(byte[] file, Consumer<FileMetaData> change) {
    int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    int start = file.length - 8 - length;
    try {
      FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
      change.accept(footer);
      var changed = new ByteArrayOutputStream();
      changed.write(file, 0, start);
      Util.writeFileMetaData(footer, changed);
      changed.write(
          ByteBuffer.allocate(4)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(changed.size() - start)
              .array());
      changed.write(file, file.length - 4, 4);
      return changed.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void fill(Group group, List<?> values) {
    for (int field = 0; field < values.size(); field++) {
      Object value = values.get(field);
      if (group
          .getType()
          .getType(field)
          .isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED)) {
        for (Object occurrence : (List<?>) value) {
          add(group, field, occurrence);
        }
      } else if (value != null) {
        add(group, field, value);
      }
    }
  }

  private static void add(Group group, int field, Object value) {
    if (value instanceof List<?> fields) {
      fill(group.addGroup(field), fields);
    } else if (value instanceof Integer number) {
      group.add(field, number.intValue());
    } else if (value instanceof Long number) {
      group.add(field, number.longValue());
    } else if (value instanceof Float number) {
      group.add(field, number.floatValue());
    } else if (value instanceof Double number) {
      group.add(field, number.doubleValue());
    } else if (value instanceof Boolean flag) {
      group.add(field, flag.booleanValue());
    } else {
      group.add(
          field,
          value instanceof byte[] bytes
              ? Binary.fromConstantByteArray(bytes)
              : Binary.fromString((String) value));
    }
  }
}
