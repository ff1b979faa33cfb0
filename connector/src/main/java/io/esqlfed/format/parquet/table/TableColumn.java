package io.esqlfed.format.parquet.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Holds a column of a {@link CheckedTable}. Its values are longs, doubles, strings or byte arrays,
 * as its type says.
 */
public record TableColumn(String name, DataType type, List<@Nullable Object> values) {
  /**
   * Covers the name and the decoded values, so it notices damage to pages and to the footer alike.
   */
  long checksum() {
    var checksum = new CRC32C();
    checksum.update(name.getBytes(UTF_8));
    ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
    for (Object value : values) {
      byte[] bytes = value == null ? new byte[0] : bytesOf(value);
      checksum.update(length.putInt(0, value == null ? -1 : bytes.length).array());
      checksum.update(bytes);
    }
    return checksum.getValue();
  }

  static byte[] bytesOf(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes;
    } else if (value instanceof String text) {
      return text.getBytes(UTF_8);
    }
    long bits = value instanceof Double real ? Double.doubleToLongBits(real) : (Long) value;
    return ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
  }
}
