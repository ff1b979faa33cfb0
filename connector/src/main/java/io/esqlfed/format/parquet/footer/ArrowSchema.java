package io.esqlfed.format.parquet.footer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.format.SchemaElement;

/**
 * Finds the durations in a footer's Arrow schema. It uses Arrow's generated accessors, because an
 * older Arrow's own parser refuses the whole of a schema that has one newer type, and because that
 * parser puts no bound on what damaged offsets make it allocate.
 */
final class ArrowSchema {
  static final String KEY = "ARROW:schema";

  /** Since Arrow 0.15, this comes before the message's length. */
  private static final int CONTINUATION = -1;

  /** The Arrow of Spark 3.5 has no name for this type. */
  private static final byte RUN_END_ENCODED = 22;

  /** This is far deeper than real schemas go, and shallow enough for the stack. */
  private static final int MAX_DEPTH = 256;

  /** A field takes at least the offset to it and the offset to its layout. */
  private static final int MIN_FIELD_BYTES = 8;

  private static final long MAX_CACHED_LENGTH = 4 << 20;

  private static final Cache<String, ArrowDurations> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_LENGTH)
          .<String, ArrowDurations>weigher((text, durations) -> text.length())
          .build();

  /** Damaged offsets can lead to one field many times, so each visit uses up this budget. */
  private int bytesLeft;

  private ArrowSchema(int length) {
    bytesLeft = length;
  }

  /** Takes the value of {@link #KEY}, which is empty where the footer has none. */
  static ArrowDurations durations(String base64, List<SchemaElement> stored) throws IOException {
    if (base64.isEmpty() || stored.stream().noneMatch(ArrowSchema::mayBeDuration)) {
      return ArrowDurations.NONE;
    }
    try {
      return CACHE.get(base64, ArrowSchema::parse);
    } catch (RuntimeException e) {
      throw new IOException(
          "the "
              + KEY
              + " in its footer, which distinguishes durations from integers, cannot be parsed",
          e);
    }
  }

  static boolean mayBeDuration(SchemaElement element) {
    return element.getType() == org.apache.parquet.format.Type.INT64
        && !element.isSetLogicalType()
        && !element.isSetConverted_type();
  }

  private static ArrowDurations parse(String base64) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
    bytes.position(bytes.getInt(0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
    Message message = Message.getRootAsMessage(bytes.slice());
    if (message.headerType() != MessageHeader.Schema) {
      throw new IllegalArgumentException("It is not a schema message.");
    }
    var schema = (Schema) requireNonNull(message.header(new Schema()));
    return new ArrowSchema(bytes.remaining()).ofStruct(schema.fieldsLength(), schema::fields, 1);
  }

  private ArrowDurations ofStruct(int count, IntFunction<Field> fields, int depth) {
    Map<String, ArrowDurations> parts = new HashMap<>();
    for (int i = 0; i < count; i++) {
      Field field = fields.apply(i);
      ArrowDurations part = of(field, depth);
      if (!part.equals(ArrowDurations.NONE)) {
        ByteBuffer name = field.nameAsByteBuffer();
        spendBudget(name == null ? 0 : name.remaining(), depth);
        parts.put(name == null ? "" : UTF_8.decode(name).toString(), part);
      }
    }
    return ofParts(parts);
  }

  private ArrowDurations of(Field field, int depth) {
    spendBudget(MIN_FIELD_BYTES, depth);
    return switch (field.typeType()) {
      case Type.Duration -> new ArrowDurations(scaleOf(field), Map.of());
      case Type.Struct_ -> ofStruct(field.childrenLength(), field::children, depth + 1);
      case Type.Map -> {
        Field entry = field.children(0);
        yield ofParts(
            Map.of(
                ArrowDurations.KEY, of(entry.children(0), depth + 1),
                ArrowDurations.VALUE, of(entry.children(1), depth + 1)));
      }
      // Parquet stores only the values, which follow the ends of the runs.
      case RUN_END_ENCODED -> of(field.children(1), depth + 1);
      // Every kind of list has one child, including those that an older Arrow has no name for.
      default ->
          field.childrenLength() == 1
              ? ofParts(Map.of(ArrowDurations.ELEMENT, of(field.children(0), depth + 1)))
              : ArrowDurations.NONE;
    };
  }

  private static int scaleOf(Field field) {
    return switch (((Duration) requireNonNull(field.type(new Duration()))).unit()) {
      case TimeUnit.SECOND -> 0;
      case TimeUnit.MILLISECOND -> 3;
      case TimeUnit.MICROSECOND -> 6;
      case TimeUnit.NANOSECOND -> 9;
      default -> throw new IllegalArgumentException("A duration has an unknown unit.");
    };
  }

  private static ArrowDurations ofParts(Map<String, ArrowDurations> parts) {
    return parts.values().stream().allMatch(ArrowDurations.NONE::equals)
        ? ArrowDurations.NONE
        : new ArrowDurations(null, parts);
  }

  private void spendBudget(int bytes, int depth) {
    bytesLeft -= bytes;
    if (bytesLeft < 0 || depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "It has more fields than its bytes can hold, or they nest too deeply.");
    }
  }
}
