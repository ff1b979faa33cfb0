package io.esqlfed.partition;

import io.esqlfed.filter.ValueRange;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.KeyType;
import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A partition key as a column.
 *
 * @param key as the first path that has it spells it
 * @param name what queries call it
 * @param inferred the type that its values were found to have
 * @param declared the column that {@code mappings} gives it, which outranks that type
 * @param fills the file column of the same name, which takes the folder's value where a file lacks
 *     it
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

  /** Null if the text does not fit. */
  @Nullable Object parse(String text) {
    return declared == null ? inferred.parse(text) : parser.parse(declared, text);
  }

  /** Whether the text is the word null, and the column is not one of text. */
  boolean readsAsNull(String text) {
    return KeyType.isNullWord(text) && parse(text) == null;
  }

  /**
   * Exact, unless the text does not fit: such a folder must not be pruned, since it is an error.
   */
  ValueRange range(@Nullable String text) {
    Object value = text == null ? null : parse(text);
    return value == null && text != null ? ValueRange.UNKNOWN : ValueRange.of(value);
  }
}
