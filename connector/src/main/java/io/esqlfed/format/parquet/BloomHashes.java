package io.esqlfed.format.parquet;

import io.esqlfed.format.parquet.footer.LeafType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

/** Looks for a column's values in bloom filters, which hash them as the file stores them. */
final class BloomHashes {
  private static final Pattern UUID_TEXT =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private BloomHashes() {}

  /** Returns whether each value of the column has exactly one stored form, which is known here. */
  static boolean canLookUp(BoundColumn column, LeafType stored) {
    return switch (stored.meaning()) {
      case UUID -> column.column().type() instanceof StringType && !column.canFail();
      case UNSIGNED -> column.column().type().equals(stored.type()) && !column.canFail();
      default -> column.conversion().isIdentity() && !stored.isDecimalInBytes();
    };
  }

  /** A value too wide for the stored type is truncated, which at worst gives a false positive. */
  static boolean mayContain(BloomFilter filter, LeafType stored, Object value) {
    if (value instanceof Double real && (real == 0 || real.isNaN())) {
      // Zero and NaN each have more than one bit pattern.
      return true;
    }
    return switch (stored.physical()) {
      case INT32 -> filter.findHash(filter.hash((int) unscaled(value)));
      case INT64 -> filter.findHash(filter.hash(unscaled(value)));
      case FLOAT -> filter.findHash(filter.hash(((Double) value).floatValue()));
      case DOUBLE -> filter.findHash(filter.hash(((Double) value).doubleValue()));
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> mayContainText(filter, stored, (UTF8String) value);
      case BOOLEAN, INT96 -> true;
    };
  }

  private static boolean mayContainText(BloomFilter filter, LeafType stored, UTF8String text) {
    byte[] bytes = text.getBytes();
    if (stored.meaning() == LeafType.Meaning.UUID) {
      if (!UUID_TEXT.matcher(text.toString()).matches()) {
        return false;
      }
      UUID id = UUID.fromString(text.toString());
      bytes =
          ByteBuffer.allocate(stored.width())
              .putLong(id.getMostSignificantBits())
              .putLong(id.getLeastSignificantBits())
              .array();
    }
    return filter.findHash(filter.hash(Binary.fromConstantByteArray(bytes)));
  }

  private static long unscaled(Object value) {
    return value instanceof BigDecimal decimal ? decimal.unscaledValue().longValue() : (Long) value;
  }
}
