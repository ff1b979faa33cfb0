package io.esqlfed.format.parquet.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.esqlfed.setting.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;

/** Makes the bytes of a {@link CheckedTable}. */
public final class CheckedTableWriter {
  private CheckedTableWriter() {}

  /** The columns must be equally long. */
  public static byte[] write(String header, List<TableColumn> columns) {
    ObjectNode checksums = Json.object();
    Stream.concat(Stream.of(CheckedTable.asColumn(header)), columns.stream())
        .forEach(column -> checksums.put(column.name(), column.checksum()));
    var schema =
        new MessageType("esqlfed", columns.stream().map(CheckedTableWriter::typeOf).toList());
    var bytes = new ByteArrayOutputStream();
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new FileInMemory(bytes))
            .withType(schema)
            .withExtraMetaData(
                Map.of(CheckedTable.HEADER, header, CheckedTable.CHECKSUMS, checksums.toString()))
            .withConf(new Configuration(false))
            .withCompressionCodec(CompressionCodecName.ZSTD)
            .withDictionaryEncoding(false)
            .build()) {
      for (int row = 0; row < columns.get(0).values().size(); row++) {
        writer.write(rowOf(schema, columns, row));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Type typeOf(TableColumn column) {
    if (column.type() instanceof LongType) {
      return Types.optional(PrimitiveTypeName.INT64).named(column.name());
    } else if (column.type() instanceof DoubleType) {
      return Types.optional(PrimitiveTypeName.DOUBLE).named(column.name());
    }
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(column.type() instanceof StringType ? LogicalTypeAnnotation.stringType() : null)
        .named(column.name());
  }

  private static Group rowOf(MessageType schema, List<TableColumn> columns, int row) {
    var group = new SimpleGroup(schema);
    for (int field = 0; field < columns.size(); field++) {
      Object value = columns.get(field).values().get(row);
      if (value instanceof Long integer) {
        group.add(field, integer.longValue());
      } else if (value instanceof Double real) {
        group.add(field, real.doubleValue());
      } else if (value != null) {
        group.add(field, Binary.fromConstantByteArray(TableColumn.bytesOf(value)));
      }
    }
    return group;
  }
}
