package io.esqlfed.partition;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.KeyType;
import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Describes a partition key as a column.
 *
 * @param key is written as in the first path that has it
 * @param name is what queries call it
 * @param declared is the column that {@code mappings} gives it, which overrides the inferred type
 * @param fills is the file column of the same name, which files that lack it take from the folder
 */
public record KeyColumn(
    String key,
    String name,
    KeyType inferred,
    @Nullable Column declared,
    @Nullable String fills,
    FolderParser parser)
    implements Serializable {

  public DataType type() {
    return declared == null ? inferred.dataType() : declared.type();
  }

  /** Returns null if the text does not fit the type. */
  @Nullable Object parse(String text) {
    return declared == null ? inferred.parse(text) : parser.parse(declared, text);
  }

  /** Returns whether the text is the word null, and the column's type is not text. */
  boolean readsAsNull(String text) {
    return KeyType.isNullWord(text) && parse(text) == null;
  }

  /** Text that does not fit gives an unknown range, so that pruning does not hide the error. */
  ValueRange range(@Nullable String text) {
    Object value = text == null ? null : parse(text);
    return value == null && text != null ? ValueRange.UNKNOWN : ValueRange.of(value);
  }
}
