package io.esqlfed.format.value;

import io.esqlfed.partition.FolderParser;
import io.esqlfed.schema.Column;
import io.esqlfed.schema.ValueFormat;
import io.esqlfed.time.DateFormat;
import org.jspecify.annotations.Nullable;

/** Parses the values in folder names with the parsers that read files. */
public record FolderValueParser(@Nullable DateFormat datetimeFormat) implements FolderParser {
  @Override
  public @Nullable Object parse(Column column, String text) {
    if (!column.isScalar()) {
      return null;
    }
    // datetime_format describes the files, whose folders are often named in ISO 8601 anyway.
    Object value =
        ValueParser.of(column, datetimeFormat, ValueFormat.STANDARD).valueOf(text, column.type());
    return value != null || datetimeFormat == null
        ? value
        : new FolderValueParser(null).parse(column, text);
  }
}
